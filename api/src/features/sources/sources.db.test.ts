import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { feeds } from '#core/ingest/feeds.ts';
import { listFindings } from '#shared/contract/findings.ts';
import {
  cancelRun,
  exportRejectedRows,
  getBlocklist,
  listRejectedRows,
  listSources,
  removeDataset,
  syncFeed,
  updateBlocklist,
  updateDataset,
  updateFeed,
  uploadImport,
} from '#shared/contract/sources.ts';
import { failureOf } from '#test/client.ts';
import { lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { syncDueFeedsJob } from './jobs.ts';
import { editedTargets } from './lists.ts';

const PATIENTLY = { timeout: 150_000 };

test('a feed is downloaded only when it is on and due, and its secrets are stored encrypted', async () => {
  using publisher = await startHttp((_request, response) => response.end(JSON.stringify([post('Korban')])));
  await using ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  const sourceId = 'ransomlook';
  const requestsAfterJob = () =>
    Promise.all([1, 2].map(() => ronda.runJob(syncDueFeedsJob))).then(() => publisher.requests.length);

  await call(updateFeed, { sourceId, url: `${publisher.url}/recent?key=rahasia`, key: 'rahasia' });
  expect(await requestsAfterJob()).toBe(0);
  expect(await failureOf(call(syncFeed, { sourceId }))).toMatchObject({ code: 'feed_off' });
  await call(updateFeed, { sourceId, enabled: true });
  expect([await requestsAfterJob(), await requestsAfterJob()]).toEqual([1, 1]);
  await call(syncFeed, { sourceId });
  expect(await requestsAfterJob()).toBe(2);
  expect(publisher.requests[1].url).toBe('/recent?key=rahasia');

  const listing = await call(listSources, {});
  expect(listing.feeds[0]).toMatchObject({ id: sourceId, hasKey: true, dataset: { status: 'ok', size: 1 } });
  const { sealedUrl, sealedKey } = await feeds(ronda.context.db).findOne();
  expect(
    [JSON.stringify(listing), Buffer.from(sealedUrl), Buffer.from(sealedKey), ronda.logLines].join(),
  ).not.toContain('rahasia');
});

test('an upload is imported by the worker, raises its findings, and is removed with them', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  await ronda.import('combo', 'a@example.com:x');
  await ronda.serve(['--only', 'worker']);
  const file = new File(['a@example.com:x\nrusak\nb@example.com:y'], 'daftar é.txt');
  const subjects = async () =>
    (await call(listFindings, {})).items.map(({ subject, sources }) => `${subject} ${sources.length}`);

  expect(await failureOf(call(uploadImport, { format: 'combo' }))).toMatchObject({
    errors: { file: ['A file is required'] },
  });
  expect(await failureOf(call(uploadImport, { format: 'combo', breachDate: '2025-01-02' }, { file }))).toMatchObject({
    errors: { source: ['A breach needs a name'] },
  });
  await call(
    uploadImport,
    {
      format: 'combo',
      source: 'Forum',
      breachDate: '2025-01-02',
      details: 'Dari forum',
      dataClasses: 'Names, Passwords,',
      isPublic: true,
    },
    { file },
  );
  await expect.poll(subjects, PATIENTLY).toEqual(['b@example.com 1', 'a@example.com 2']);
  await expect.poll(() => readdirSync(path.join(ronda.env.RONDA_DATA_DIR, 'incoming')), PATIENTLY).toEqual([]);
  const [dataset] = (await call(listSources, {})).datasets;
  expect(dataset).toMatchObject({
    name: 'Forum',
    kind: 'breach',
    size: 2,
    details: 'Dari forum',
    dataClasses: ['Names', 'Passwords'],
    isPublic: true,
  });

  await call(updateDataset, { id: dataset.id, details: '', isPublic: false });
  expect((await call(listSources, {})).datasets[0]).toMatchObject({
    details: null,
    dataClasses: ['Names', 'Passwords'],
    isPublic: false,
  });
  expect(await failureOf(call(updateDataset, { id: dataset.id, allowsOriginals: true }))).toMatchObject({
    errors: { allowsOriginals: ['This source has no such setting'] },
  });

  await call(removeDataset, { id: dataset.id });
  await expect.poll(subjects, PATIENTLY).toEqual(['a@example.com 1']);
});

test('rejected rows are paged in order and exported, without their text', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  await ronda.import('combo', `a@example.com:x\n${lines(3, () => 'rahasia')}`, { label: '=a.txt' });
  const [{ id }] = (await call(listSources, {})).datasets;
  const first = await call(listRejectedRows, { id, limit: 2 });
  const second = await call(listRejectedRows, { id, limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ position }) => position)).toEqual([2, 3, 4]);
  expect(second).toMatchObject({ total: 3, nextCursor: null });
  const csv = Buffer.from((await call(exportRejectedRows, { id })).content).toString();
  expect(csv.split('\r\n')[1]).toBe(`"'=a.txt","2","no colon, semicolon, bar or tab between login and password"`);
  expect(csv).not.toContain('rahasia');
});

test('a download can be cancelled, and "sync now" waits for as long as the publisher asks', async () => {
  using publisher = await startHttp((_request, response) => response.writeHead(200).write('['));
  await using ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  const sourceId = 'ransomware-live';
  const feed = async () => (await call(listSources, {})).feeds.find(({ id }) => id === sourceId);
  await call(updateFeed, { sourceId, key: 'kunci' });
  expect((await feed()).url).toContain('api-pro');
  await call(updateFeed, { sourceId, url: publisher.url, enabled: true });

  const job = ronda.runJob(syncDueFeedsJob);
  await expect.poll(() => publisher.requests.length, PATIENTLY).toBe(1);
  await call(cancelRun, { id: (await feed()).dataset.id });
  await job;
  expect((await feed()).dataset).toMatchObject({ isCancelled: true, lastError: expect.stringMatching(/: cancelled$/) });

  const { postponedUntil } = await call(syncFeed, { sourceId });
  expect(new Date(postponedUntil) - Date.now()).toBeGreaterThan(25 * 60_000);
  await call(updateFeed, { sourceId, enabled: true });
  await ronda.runJob(syncDueFeedsJob);
  expect((await ronda.run(['sync', sourceId])).stdout).toContain('skipped; the publisher allows no download before');
  expect(publisher.requests).toMatchObject([{ headers: { 'x-api-key': 'kunci' } }]);
});

test('a list with bad lines is refused by their numbers, and the saved one stays', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  const sourceId = 'listed-pages';
  const targets = '# pasar\r\n http://contoh.onion/ depth=2 ';
  await call(updateFeed, { sourceId, targets });
  const bad = `${targets}\n\nfile:///x\nhttp://example.com/ depth=9`;
  expect((await failureOf(call(updateFeed, { sourceId, targets: bad }))).errors.targets[0]).toMatch(/^Lines 4, 5 are/);
  expect((await call(listSources, {})).feeds.find(({ id }) => id === sourceId)).toMatchObject({
    targets: { list: targets },
    missing: null,
  });
  const { sealedTargets } = await feeds(ronda.context.db).findOne();
  expect(Buffer.from(sealedTargets).toString()).not.toContain('contoh');

  await call(updateBlocklist, { list: 'example.com' });
  expect((await failureOf(call(updateBlocklist, { list: 'a.example\ndua kata' }))).errors.list[0]).toMatch(
    /^Line 2 is/,
  );
  expect(await call(getBlocklist, {})).toEqual({ list: 'example.com' });
});

test('editing a list keeps the keys that it hides, unless there is no telling which', () => {
  const edit = (edited, stored) => editedTargets({ isValid: () => true }, edited, stored);
  const [first, second, shown] = ['satu', 'dua', '***'].map((key) => `https://example.com/feed?token=${key}`);
  expect(edit(`https://example.org/\n${shown}\n${shown}`, `${first}\n${second}`)).toBe(
    `https://example.org/\n${first}\n${second}`,
  );
  expect(() => edit(shown, `${first}\n${second}`)).toThrow('invalid_input');
});

test('a second breach cannot take over the name of an earlier one', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  await ronda.import('combo', 'a@example.com:x', { name: 'Toko', facts: { breachDate: new Date('2019-01-01') } });
  const upload = (breachDate) =>
    call(uploadImport, { format: 'combo', source: 'Toko', breachDate }, { file: new File(['b:c'], 'b') });
  expect((await failureOf(upload('2026-01-01'))).errors.breachDate[0]).toMatch(/2019-01-01 already has this name/);
  expect(await upload('2019-01-01')).toEqual({ ok: true });
});
