import { afterAll, beforeAll, expect, test } from 'vitest';
import { organisations } from '#core/access/organisations.ts';
import { exampleOf } from '#http/examples.ts';
import { translator } from '#platform/i18n.ts';
import { fromNow } from '#platform/time.ts';
import { describeActivity } from '#shared/catalog/activity.ts';
import { keyScopes } from '#shared/catalog/api-keys.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { createApiKey, listApiKeys, revokeApiKey } from '#shared/contract/api-keys.ts';
import { API_PREFIX, isOpenToKeys } from '#shared/contract/endpoint.ts';
import { exportFindings, listFindings, updateFinding, updateFindings } from '#shared/contract/findings.ts';
import { getQuota, search, unmask } from '#shared/contract/search.ts';
import { clientWith, failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { routes } from '../registry.ts';

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
  await ronda.import('combo', 'ayu@satu.example:Sandi-ayu-1\nbudi@lain.example:Sandi-budi-2');
});
afterAll(() => ronda[Symbol.asyncDispose]());

const withKey = (secret) => clientWith(ronda.origin, { authorization: `Bearer ${secret}` });
const codeOf = (calling) =>
  calling.then(
    () => 'ok',
    (error) => `${error.status} ${error.data.code}`,
  );
const create = (member, fields) =>
  member.call(createApiKey, { name: 'Wazuh', scopes: ['findings.view'], currentPassword: PASSWORD, ...fields });

test('a key is shown once, stored only as a hash, notes its use, and stops when it is revoked', async () => {
  const owner = await ronda.addOrganisation('Dua');
  const { id, secret, expiresAt, lastUsedAt } = await create(owner);
  expect([Math.round((Date.parse(expiresAt) - Date.now()) / 86_400_000), lastUsedAt]).toEqual([90, null]);
  expect(await codeOf(withKey(secret)(listFindings, {}))).toBe('ok');

  const { items } = await owner.call(listApiKeys, {});
  expect(items).toMatchObject([
    { name: 'Wazuh', state: 'active', ending: secret.slice(-4), lastUsedFrom: '127.0.0.1' },
  ]);
  expect(JSON.stringify([items, await ronda.rowsOf(owner.organisationId), ronda.logLines])).not.toContain(
    secret.slice(-20),
  );

  expect((await owner.call(revokeApiKey, { id })).state).toBe('revoked');
  expect(await codeOf(withKey(secret)(listFindings, {}))).toBe('401 invalid_key');
  const log = (await owner.call(listActivity, { topic: 'integrations' })).items;
  expect(log.map(({ action }) => action)).toEqual(['apiKeyRevoked', 'apiKeyCreated']);
});

test('making one takes the password, and no permission that the maker lacks', async () => {
  const owner = await ronda.addOrganisation('Tiga');
  await organisations(ronda.context.db).update({ mayUnmask: false }, { where: { id: owner.organisationId } });
  expect((await failureOf(create(owner, { currentPassword: 'salah-semua' }))).errors).toHaveProperty('currentPassword');
  expect((await failureOf(create(owner, { scopes: ['unmask'] }))).errors).toHaveProperty('scopes');
  expect((await owner.call(listApiKeys, {})).total).toBe(0);
});

test('a key does no more than its holder can now', async () => {
  const owner = await ronda.addOrganisation('Empat');
  const admin = await ronda.addMember(owner, 'admin');
  const { call, key } = await ronda.addKey(admin, { scopes: ['findings.view', 'export'] });
  const exporting = () => codeOf(call(exportFindings, { format: 'csv' }));
  expect([await exporting(), await codeOf(call(listActivity, {}))]).toEqual(['ok', '403 permission_denied']);

  await admin.user.update({ role: 'viewer' });
  expect(await exporting()).toBe('403 permission_denied');
  expect((await owner.call(listApiKeys, {})).items[0].idleScopes).toEqual(['export']);
  await admin.user.update({ state: 'deactivated' });
  expect(await exporting()).toBe('400 0');
  await admin.user.update({ state: 'active', role: 'admin' });
  await key.update({ expiresAt: fromNow(-1) });
  expect(await exporting()).toBe('401 invalid_key');
  await key.update({ expiresAt: null });
  await admin.user.destroy();
  expect(await exporting()).toBe('401 invalid_key');
});

test("a key has its holder's scope and quota, and is named in the log", async () => {
  const owner = await ronda.addOrganisation('Satu', { domains: ['satu.example'], requests: 3 });
  const { call } = await ronda.addKey(owner);
  const find = (query) => call(search, { segment: 'combo-binder', type: 'email', query, consent: true });
  const [own] = (await find('ayu@satu.example')).items;
  expect((await find('budi@lain.example')).items).toEqual([]);
  const unmasked = await call(unmask, { segment: 'combo-binder', id: own.id, reason: 'Reset', consent: true });
  expect([unmasked.password, (await call(getQuota, {})).remaining]).toEqual(['Sandi-ayu-1', 0]);
  expect(await codeOf(find('ayu@satu.example'))).toBe('403 quota_depleted');
  const [entry] = (await owner.call(listActivity, { topic: 'passwords' })).items;
  expect(describeActivity(entry, translator('en'))).toContain('(through the API key SIEM)');
});

test('a key that may only update findings cannot read one by changing nothing', async () => {
  const owner = await ronda.addOrganisation('Lain', { domains: ['lain.example'] });
  await ronda.patrol();
  const [{ id }] = (await owner.call(listFindings, {})).items;
  const { call } = await ronda.addKey(owner, { scopes: ['findings.update'] });
  expect(await codeOf(call(updateFindings, { ids: [id], status: 'resolved' }))).toBe('ok');
  expect(await codeOf(call(updateFinding, { id }))).toBe('403 permission_denied');
});

test('past its rate a key is told when to come back, and another key is not held up', async () => {
  const owner = await ronda.addOrganisation('Lima');
  const [slow, other] = [
    await ronda.addKey(owner, { requestsPerMinute: 10 }),
    await ronda.addKey(owner, { requestsPerMinute: 10 }),
  ];
  const ask = ({ secret }) =>
    fetch(`${ronda.origin}${API_PREFIX}/quota`, { headers: { authorization: `Bearer ${secret}` } });
  const answers = await Promise.all(Array.from({ length: 12 }, () => ask(slow)));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(2);
  expect(Number(refused[0].headers.get('retry-after'))).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);
  expect((await ask(other)).status).toBe(200);
});

test("the operator's key with every scope reaches nothing that is for people, and one scope opens only its own", async () => {
  const operator = await ronda.addOrganisation('Pusat', { isOperator: true });
  const [full, narrow] = [
    await ronda.addKey(operator),
    await ronda.addKey(operator, { scopes: ['subscription.view'] }),
  ];
  const input = { id: 999, segment: 'combo-binder', sourceId: 'kev', scheduler: 'monitor' };
  for (const { endpoint } of routes.filter(({ endpoint }) => endpoint.access !== 'public')) {
    const name = `${endpoint.method} ${endpoint.path}`;
    if (!isOpenToKeys(endpoint)) expect(await codeOf(full.call(endpoint, input)), name).toBe('403 not_for_keys');
    else if (keyScopes.includes(endpoint.access) && endpoint.access !== 'subscription.view')
      expect(await codeOf(narrow.call(endpoint, input)), name).toBe('403 permission_denied');
  }
});

test('the permission to export, alone, gives nothing that its holder could not read', async () => {
  const owner = await ronda.addOrganisation('Enam', { domains: ['enam.example'] });
  const { call } = await ronda.addKey(owner, { scopes: ['export'] });
  const exports = routes.map(({ endpoint }) => endpoint).filter(({ access }) => access === 'export');
  const open = [];
  for (const endpoint of exports) {
    const code = await codeOf(call(endpoint, exampleOf(endpoint)));
    if (code !== '403 permission_denied') open.push(`${endpoint.path}: ${code}`);
  }
  expect(exports).toContain(exportFindings);
  expect(open).toEqual([]);
});
