import { expect, test } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { awkwardPages, awkwardSearches, comparable } from '#test/awkward-search.ts';
import { testOnSqlite } from '#test/engines.ts';
import { startInstallation } from '#test/installation.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { loadDatasets } from '../intel/datasets.ts';
import { saveRecords } from '../intel/record-writer.ts';
import { removeDataset } from '../intel/remove-dataset.ts';
import { findRecords, findRecordsInRows, whereOf } from './find-records.ts';
import { saying } from './record-filter.ts';
import { tagged } from './record-query.ts';
import { sortKeysOf } from './sort-keys.ts';

test('the sort keys in memory give the pages that the rows do, while loading and after every kind of change', async () => {
  await using ronda = await startInstallation();
  const { context } = ronda;
  const { corpus } = context;
  await ronda.import('documents', await awkwardPages(150, 1), { name: 'satu' });
  await ronda.import('documents', await awkwardPages(150, 2), { name: 'dua' });
  const datasetIds = (await loadDatasets(corpus, {})).map(({ id }) => id);
  const searches = await awkwardSearches(40, datasetIds);
  async function expectSame(wanted) {
    const expected = comparable(await findRecordsInRows(corpus, wanted));
    expect(comparable(await findRecords(context, wanted)), JSON.stringify(wanted)).toEqual(expected);
    return expected;
  }
  let found = 0;
  for (const wanted of searches) found += Math.sign((await expectSame(wanted)).total);
  expect([datasetIds.length, found > searches.length / 2]).toEqual([2, true]);

  const data = { text: 'banyak', indicators: [], dataClasses: [], credentialCount: 0, attachments: [] };
  const page = (n, time) => ({ kind: 'page', identity: `p${n}`, happenedAt: new Date(time), data });
  const save = (pages) => writeCorpus(corpus, () => saveRecords(corpus, datasetIds[0], pages));
  const many = { ...searches[2], filter: saying({ wanted: ['banyak'], unwanted: [] }) };
  // More than one step of catching up, and more than one block of ids.
  await save(Array.from({ length: 4200 }, (_, n) => page(n, 1000 + n)));
  expect(await sortKeysOf(corpus).catchUp()).toBe(false);
  expect((await expectSame(many)).total).toBe(4200);
  await expect.poll(() => sortKeysOf(corpus).catchUp(), { timeout: 60_000 }).toBe(true);
  expect((await expectSame(many)).keys[0].time).toBe(5199);

  await save([page(4199, 5)]);
  expect((await expectSame(many)).keys[0].time).toBe(5198);
  await removeDataset(context, datasetIds[0]);
  expect((await expectSame(many)).total).toBe(0);
});

testOnSqlite('a search of one dataset does not walk that dataset', async () => {
  await using ronda = await startInstallation();
  const { corpus } = ronda.context;
  const where = whereOf(corpus, { filter: tagged('claim'), datasetIds: [1], period: undefined });
  const [first] = await corpus.select(sql`EXPLAIN QUERY PLAN SELECT MIN(arrived_at) FROM records WHERE ${where}`);
  expect(first.detail).toContain('INTEGER PRIMARY KEY');
});
