import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { feeds } from '#core/ingest/feeds.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { listSources, removeDataset, syncFeed, updateFeed, uploadImport } from '#shared/contract/sources.ts';
import { failureOf } from '#test/client.ts';
import { post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { syncDueFeedsJob } from './jobs.ts';

const PATIENTLY = { timeout: 30_000 };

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
    errors: { source: ['This field is required'] },
  });
  await call(uploadImport, { format: 'combo', source: 'Forum', breachDate: '2025-01-02' }, { file });
  await expect.poll(subjects, PATIENTLY).toEqual(['b@example.com 1', 'a@example.com 2']);
  await expect.poll(() => readdirSync(path.join(ronda.env.RONDA_DATA_DIR, 'incoming')), PATIENTLY).toEqual([]);
  const [dataset] = (await call(listSources, {})).datasets;
  expect(dataset).toMatchObject({
    name: 'Forum',
    kind: 'breach',
    size: 2,
    lastRun: { rejections: [{ file: 'daftar é.txt', position: 2, reason: 'no_separator' }] },
  });

  await call(removeDataset, { id: dataset.id });
  await expect.poll(subjects, PATIENTLY).toEqual(['a@example.com 1']);
});
