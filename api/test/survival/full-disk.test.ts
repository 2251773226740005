import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commentOnFinding, listFindingEvents, listFindings } from '#shared/contract/findings.ts';
import { completeSetup } from '#shared/contract/setup.ts';
import { listSources, uploadImport } from '#shared/contract/sources.ts';
import { LOOPBACK } from '#test/alerts.ts';
import { asVisitor, clientWith, failureOf } from '#test/client.ts';
import { lines, post } from '#test/fixtures.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { startHttp } from '#test/servers.ts';
import { mountSmallDisk } from './small-disk.ts';

const MEGABYTE = 2 ** 20;
const LINES = 20_000;
const PATIENTLY = { timeout: 150_000, interval: 200 };
const list = (name) => lines(LINES, (n) => `${name}${n}@example.${n === LINES ? 'com' : 'org'}:sandi-${n}`);

test('on a full disk each failure names it, and with room again nothing is missing or doubled', async () => {
  const claims = JSON.stringify([post('Korban')]) + ' '.repeat(4 * MEGABYTE);
  using publisher = await startHttp((_request, response) => response.end(claims));
  await using sandbox = await createSandbox({ ...LOOPBACK, RONDA_SOURCE_RANSOMLOOK_URL: publisher.url });
  await using disk = await mountSmallDisk(sandbox.env.RONDA_DATA_DIR);
  sandbox.prefix.push(...disk.prefix);

  const server = await sandbox.serve();
  const { token } = await asVisitor(sandbox.origin, completeSetup, {
    token: /#token=(\S+)/.exec(server.output.stdout)[1],
    name: 'Pemilik',
    email: 'pemilik@example.com',
    password: PASSWORD,
    organisationName: 'Satu',
    domains: ['example.com'],
    approveDomains: true,
  });
  const call = clientWith(sandbox.origin, { authorization: `Bearer ${token}` });
  const upload = () =>
    call(uploadImport, { format: 'combo', source: 'Unggah' }, { file: new File([list('u')], 'u.txt') });
  const importing = ['import', 'combo', sandbox.write('p.txt', list('p')), '--source', 'Perintah'];
  const namesTheDisk = { code: 1, stderr: expect.stringMatching(/^(?!.* {4}at ).*the disk is full/s) };
  const refused = { status: 507, code: 'disk_full' };

  await call(uploadImport, { format: 'combo' }, { file: new File(['budi@example.com:sandi-1'], 'kecil.txt') });
  const findings = () => call(listFindings, {});
  await expect.poll(findings, PATIENTLY).toMatchObject({ total: 1 });
  const [{ id }] = (await findings()).items;
  const { total: events } = await call(listFindingEvents, { id });

  // No room at all: reading works, and a change is either stored or refused.
  disk.leave(0);
  expect(await failureOf(upload())).toMatchObject(refused);
  let comments = 0;
  const commentUntilRefused = async () => {
    // SQLite first uses up the room that its log already has.
    for (;;) {
      await call(commentOnFinding, { id, text: '試'.repeat(2000) });
      comments++;
    }
  };
  expect(await failureOf(commentUntilRefused())).toMatchObject(refused);
  expect((await call(listFindingEvents, { id })).total).toBe(events + comments);

  // Room for an upload, but not for its rows, nor for a download.
  disk.leave(1.5 * MEGABYTE);
  await upload();
  await expect.poll(() => server.output.stderr, PATIENTLY).toMatch(/disk is full.*"job":"import upload"/);
  expect(await sandbox.run(importing)).toMatchObject(namesTheDisk);
  disk.leave(MEGABYTE / 2);
  expect(await sandbox.run(['sync', 'ransomlook'])).toMatchObject(namesTheDisk);

  disk.free();
  expect([(await sandbox.run(importing)).code, (await sandbox.run(['sync', 'ransomlook'])).code]).toEqual([0, 0]);
  const sizes = async () => (await call(listSources, {})).datasets.map(({ size, status }) => [size, status]).sort();
  await expect.poll(sizes, PATIENTLY).toEqual([1, 1, LINES, LINES].map((size) => [size, 'ok']));
  await expect.poll(findings, PATIENTLY).toMatchObject({ total: 3 });
  await expect.poll(() => readdirSync(`${disk.path}/incoming`), PATIENTLY).toEqual([]);
  expect(await server.stop()).toBe(0);
});
