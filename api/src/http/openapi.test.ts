import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { curlOf, exampleDraft } from '#shared/client/draft-request.ts';
import { operationsIn } from '#shared/client/operations.ts';
import { checkText } from '#shared/contract/osint.ts';
import { getOpenApi } from '#shared/contract/system.ts';
import { clientWith } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import indonesian from '../../../content/open-api/id.json' with { type: 'json' };
import { routes } from '../features/registry.ts';
import { exampleOf } from './examples.ts';
import { openApiDocument } from './openapi.ts';

const endpoints = routes.map(({ endpoint }) => endpoint);
const operations = operationsIn(JSON.parse(JSON.stringify(openApiDocument(endpoints))));

/** The call is right, and the installation has nothing to do it on. */
const NOT_NOW = /"code":"(scans_off|nobody_to_tell)"/;

let ronda;
let shell;
beforeAll(async () => {
  ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], brands: ['Contoh'] });
  const cwd = path.join(ronda.env.RONDA_DATA_DIR, 'curl');
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, 'list.csv'), 'name,email\nAyu,ayu.lestari@example.com\n');
  const env = { PATH: process.env.PATH, RONDA_KEY: (await ronda.addKey(owner)).secret };
  shell = async (command) => {
    const { stdout } = await promisify(execFile)('sh', ['-c', `${command} -w '\\n%{http_code}'`], {
      cwd,
      env,
      maxBuffer: 1e8,
    });
    return { status: Number(stdout.slice(-3)), body: stdout.slice(0, -4), files: readdirSync(cwd) };
  };
});
afterAll(() => ronda[Symbol.asyncDispose]());

test.each(['en', 'id'])('the document in %s is valid OpenAPI 3.1, to an outside validator', async (language) => {
  const document = await clientWith(ronda.origin, { 'accept-language': language })(getOpenApi, {});
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect([validator.version, document.paths['/findings/{id}'].get.summary]).toEqual([
    '3.1',
    language === 'id' ? 'Satu temuan' : 'One finding',
  ]);
});

test('each operation has its own id and an Indonesian summary', () => {
  expect(new Set(operations.map(({ id }) => id)).size).toBe(endpoints.length);
  expect(Object.keys(indonesian).sort()).toEqual(endpoints.map(({ method, path }) => `${method} ${path}`).sort());
});

test("each endpoint's example passes its own validation", () => {
  const refused = endpoints.filter((endpoint) => !endpoint.input.safeParse(exampleOf(endpoint)).success);
  expect(refused.map(({ method, path }) => `${method} ${path}`)).toEqual([]);
});

test('the curl example of all that a key can call runs as it is shown', async () => {
  const failed = [];
  const callable = operations.filter(
    ({ takesKeys, access, method }) => takesKeys || (access === 'public' && method === 'GET'),
  );
  const inOrder = ['POST', 'PATCH', 'GET', 'DELETE'].flatMap((method) =>
    callable.filter((each) => each.method === method),
  );
  for (const operation of inOrder) {
    const { status, body } = await shell(curlOf(ronda.origin, operation, exampleDraft(operation)));
    // An example cannot know the reader's ids, nor what state those things are in.
    const namesAThing = /\{(\w*[iI]d|token)\}|"\w*([iI]ds?|[cC]ode)":/.test(
      operation.path +
        JSON.stringify([operation.body?.example, exampleDraft(operation).parameters.code && { code: 1 }]),
    );
    const isNoSuchThing = namesAThing && [404, 409].includes(status) && !body.includes('no_such_route');
    if (status !== 200 && !isNoSuchThing && !NOT_NOW.test(body))
      failed.push(`${operation.method} ${operation.path}: ${status} ${body}`);
  }
  expect(failed).toEqual([]);
  expect((await shell('curl -s file:///dev/null')).files).toContain('ronda-findings.csv');
});

test('what is typed into an example stays text in the shell', async () => {
  const operation = operations.find(({ path }) => path === checkText.path);
  const text = 'it\'s $(touch made) `touch made` \\ " @list.csv example.net';
  const { body, files } = await shell(
    curlOf(ronda.origin, operation, { parameters: {}, body: JSON.stringify({ text }) }),
  );
  expect(JSON.parse(body).items.map(({ value }) => value)).toContain('example.net');
  expect(files).not.toContain('made');
});
