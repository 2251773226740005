import { statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listFindings } from '#shared/contract/findings.ts';
import { getQuota, search } from '#shared/contract/search.ts';
import { signedIn } from '#test/client.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { freePort, startSmtp } from '#test/servers.ts';

test('commands work while the server runs, and SIGTERM stops it cleanly', async () => {
  using smtp = await startSmtp();
  await using sandbox = await createSandbox();
  const server = await sandbox.serve([], { SMTP_URL: smtp.url });
  expect(server.output.stdout).toMatch(
    new RegExp(`running at ${sandbox.origin}\n.*\n  ${sandbox.origin}/getting-start#token=[\\w-]{43}\n`),
  );
  await sandbox.createOrganisation('Satu', 'a@satu.test', '--verified-domain', 'example.com', '--requests', '7');
  const list = sandbox.write('list.txt', 'judul daftar\nstaf@example.com:tertanam\n');
  const imported = await sandbox.run([
    'import',
    'combo',
    list,
    '--source',
    'Forum',
    '--breach-date',
    '2025-01-02',
    '--public',
    '--json',
  ]);
  expect([imported.code, JSON.parse(imported.stdout)]).toEqual([
    0,
    { read: 2, added: 1, updated: 0, duplicate: 0, rejected: 1 },
  ]);
  expect(imported.stderr).toMatch(/list.txt:1: no colon.*100%/s);

  const call = await signedIn(sandbox.origin, 'a@satu.test');
  const totalIn = async (segment) =>
    (await call(search, { segment, type: 'domain', query: 'example.com', consent: true })).total;
  expect([
    await totalIn('credential-lookout'),
    await totalIn('combo-binder'),
    (await call(getQuota, {})).remaining,
  ]).toEqual([1, 0, 5]);
  expect((await call(listFindings, {})).total).toBe(1);
  // The command had no mail server, so it is the server's worker that sends.
  await expect.poll(() => smtp.mails.length, { timeout: 150_000 }).toBe(1);

  expect(await server.stop()).toBe(0);
  const log = server.output.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([log.filter(({ level }) => level !== 'info'), log.at(-1).msg]).toEqual([[], 'stopped']);
  for (const secret of [PASSWORD, call.token, 'tertanam'])
    expect(server.output.stderr + imported.stderr).not.toContain(secret);
  expect(statSync(path.join(sandbox.env.RONDA_DATA_DIR, 'secret.key')).mode & 0o077).toBe(0);
});

test('the site and the API each run alone, and share sign-ins', async () => {
  await using sandbox = await createSandbox();
  await sandbox.createOrganisation('Satu', 'a@satu.test');
  const site = `http://127.0.0.1:${await freePort()}`;
  await Promise.all([
    sandbox.serve(['--only', 'api']),
    sandbox.serve(['--only', 'site'], { PORT: new URL(site).port }),
  ]);
  const headers = { authorization: `Bearer ${(await signedIn(sandbox.origin, 'a@satu.test')).token}` };
  const statusOf = async (url) => (await fetch(url, { headers, redirect: 'manual' })).status;
  const urls = [site, sandbox.origin].flatMap((origin) => [`${origin}/dashboard`, `${origin}/cti-api/api/health`]);
  expect(await Promise.all(urls.map(statusOf))).toEqual([200, 404, 404, 200]);
});
