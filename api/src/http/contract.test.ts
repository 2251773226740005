import { globSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rolePresets } from '#shared/catalog/permissions.ts';
import { signIn, signOut } from '#shared/contract/auth.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { listAllClaims } from '#shared/contract/organisation.ts';
import { getOpenApi } from '#shared/contract/system.ts';
import { clientWith, failureOf, visitorHeaders } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { routes } from '../features/registry.ts';

const modules = await Promise.all(globSync('shared/contract/*.ts').map((file) => import(path.resolve(file))));
const endpoints = modules.flatMap(Object.values).filter((value) => value?.method && value.path);

let ronda;
let members;
beforeAll(async () => {
  ronda = await startInstallation();
  members = { owner: await ronda.addOrganisation('Satu', { domains: ['example.com'] }) };
  for (const role of ['admin', 'editor', 'viewer']) members[role] = await ronda.addMember(members.owner, role);
});
afterAll(() => ronda[Symbol.asyncDispose]());

test('every endpoint of the contract is served, and is in the OpenAPI document', async () => {
  expect(new Set(routes.map((route) => route.endpoint))).toEqual(new Set(endpoints));
  const { paths } = await clientWith(ronda.origin, {})(getOpenApi, {});
  expect(endpoints.filter(({ path, method }) => !paths[path]?.[method.toLowerCase()])).toEqual([]);
});

test.each(endpoints.filter((endpoint) => endpoint.access !== 'public' && endpoint !== signOut))(
  '$method $path admits only "$access"',
  async (endpoint) => {
    const input = { id: 999, segment: 'combo-binder', sourceId: 'kev', scheduler: 'monitor' };
    const outcomeFor = (call) =>
      call(endpoint, input).then(
        () => 'admitted',
        ({ status }) => ([404, 422].includes(status) ? 'admitted' : status),
      );
    expect(await outcomeFor(clientWith(ronda.origin, await visitorHeaders(ronda.origin)))).toBe(401);
    for (const [role, { call }] of Object.entries(members)) {
      const isAdmitted =
        ['account', 'member', ...(role === 'owner' ? ['owner'] : [])].includes(endpoint.access) ||
        rolePresets[role].includes(endpoint.access);
      expect(await outcomeFor(call), role).toBe(isAdmitted ? 'admitted' : 403);
    }
  },
);

test('a viewer only looks, and an editor neither unmasks nor administers', () => {
  expect(rolePresets.viewer).toEqual(['search', 'findings.view']);
  expect(rolePresets.owner.filter((permission) => !rolePresets.editor.includes(permission))).toEqual([
    'unmask',
    'organisation.manage',
    'team.manage',
    'keys.manage',
    'subscription.view',
    'activity.view',
  ]);
});

test('a field that the contract does not declare is not sent', async () => {
  const { call } = await ronda.addOrganisation('Pusat', { isOperator: true });
  const [claim] = (await call(listAllClaims, {})).items;
  expect([claim.value, claim.token]).toEqual(['example.com', undefined]);
});

test('failures are in the language asked for', async () => {
  const failureIn = async (language) =>
    failureOf(
      clientWith(ronda.origin, { ...(await visitorHeaders(ronda.origin)), 'accept-language': language })(signIn, {}),
    );
  expect((await failureIn('en-GB')).errors).toEqual({
    email: ['Email is required'],
    password: ['This field is required'],
  });
  expect((await failureIn('id-ID,en;q=0.8')).errors).toEqual({
    email: ['Email wajib diisi'],
    password: ['Kolom ini wajib diisi'],
  });
});

test.each([
  ['/combo-binder/search', '{"type":', 400, 'bad_request'],
  ['/combo-binder/search', JSON.stringify({ query: 'x'.repeat(200_000) }), 413, 'too_large'],
  ['/combo-binder/search', '[]', 422, 'invalid_input'],
  ['/%E0%A4%A/search', '{}', 400, 'bad_request'],
  ['/tiada/search', '{"type":"domain","query":"x","consent":true}', 404, 'no_such_route'],
  ['/tiada', '{}', 404, 'no_such_route'],
])('a bad request to %s fails as JSON, with the security headers', async (path, body, status, code) => {
  const headers = { authorization: `Bearer ${members.owner.call.token}`, 'content-type': 'application/json' };
  const response = await fetch(ronda.origin + API_PREFIX + path, { method: 'POST', headers, body });
  expect([response.status, await response.json()]).toMatchObject([status, { code, message: expect.any(String) }]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
});
