import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { updateAccount } from '#shared/contract/account.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { uploadImport } from '#shared/contract/sources.ts';
import { startInstallation } from '#test/installation.ts';

let ronda;
let authorization;
beforeAll(async () => {
  ronda = await startInstallation();
  authorization = `Bearer ${(await ronda.addOrganisation('Satu', { isOperator: true })).call.token}`;
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function statusOf(body, headers = {}) {
  const { method, path } = updateAccount;
  const all = { authorization, 'content-type': 'application/json', ...headers };
  return (await fetch(ronda.origin + API_PREFIX + path, { method, body, headers: all })).status;
}

test('a body or headers past their size are refused, and deep nesting harms nothing', async () => {
  const named = (length) => JSON.stringify({ name: 'a'.repeat(length) });
  expect(await statusOf(named(102_400))).toBe(413);
  expect(await statusOf(gzipSync(named(10_000_000)), { 'content-encoding': 'gzip' })).toBe(413);
  expect(await statusOf(named(1), { 'x-padding': 'a'.repeat(16_384) })).toBe(431);
  expect(await statusOf(`{"name":${'['.repeat(50_000)}${']'.repeat(50_000)}}`)).toBe(422);
  expect(await statusOf(named(1))).toBe(200);
});

test('an upload that says it is too large is refused before any of it is sent', async () => {
  const headers = { authorization, 'content-type': 'multipart/form-data; boundary=b', 'content-length': 2 ** 31 };
  const upload = request(ronda.origin + API_PREFIX + uploadImport.path, { method: 'POST', headers });
  upload.flushHeaders();
  const [response] = await once(upload, 'response');
  expect([response.statusCode, (await json(response)).errors]).toEqual([
    422,
    { file: [expect.stringMatching(/1,?024/)] },
  ]);
  upload.destroy();
});
