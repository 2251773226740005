import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { selectIds } from '#platform/db/select-ids.ts';
import { ALWAYS, allOf, raw, type Sql, sql } from '#platform/db/sql.ts';
import { findRecordsInOpenSearch } from '../search-index/records.ts';
import { conditionOf, leavesOf, type RecordFilter, selectionOf } from './record-filter.ts';
import type { FoundPage, PageWanted, RecordKey } from './record-page.ts';
import { sortKeysOf } from './sort-keys.ts';

/** A condition on `records`. */
export function whereOf(
  corpus: Database,
  { filter, datasetIds, period }: Pick<PageWanted, 'filter' | 'datasetIds' | 'period'>,
): Sql {
  const dated = period ? sql`happened_at BETWEEN ${period.from} AND ${period.to}` : ALWAYS;
  // The plus keeps an engine from walking a whole dataset in place of the filter's few ids.
  const dataset = raw(leavesOf(filter).length > 0 ? '+dataset_id' : 'dataset_id');
  return allOf([conditionOf(corpus, filter), sql`${dataset} IN (${datasetIds})`, dated]);
}

export async function findRecordsInRows(corpus: Database, wanted: PageWanted): Promise<FoundPage> {
  const { order, after, limit } = wanted;
  const where = whereOf(corpus, wanted);
  const [beyond, direction] = [raw(order === 'DESC' ? '<' : '>'), raw(order)];
  // The ids come first, so that sorting never has to carry the texts.
  const keys = await corpus.select<RecordKey>(sql`
    SELECT id, happened_at AS time FROM records
    WHERE ${where} AND (happened_at ${beyond} ${after.time} OR (happened_at = ${after.time} AND id ${beyond} ${after.id}))
    ORDER BY happened_at ${direction}, id ${direction} LIMIT ${limit}`);
  const [{ total = 0, earliest = 0, latest = 0 } = {}] = await corpus.select<Omit<FoundPage, 'keys'>>(
    sql`SELECT COUNT(*) AS total, MIN(arrived_at) AS earliest, MAX(arrived_at) AS latest FROM records WHERE ${where}`,
  );
  return { keys, total, earliest, latest };
}

/** Each id once. */
async function idsOf(corpus: Database, filter: RecordFilter): Promise<number[]> {
  if ('phrases' in filter) return selectIds(corpus, 'rowid', selectionOf(corpus, filter));
  if ('type' in filter) return [...new Set(await selectIds(corpus, 'record_id', selectionOf(corpus, filter)))];
  const lists = await Promise.all(('all' in filter ? filter.all : filter.any).map((part) => idsOf(corpus, part)));
  return lists.reduce((a, b) => {
    const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
    if (shorter.length === 0) return 'all' in filter ? shorter : longer;
    const members = new Set(shorter);
    return 'all' in filter
      ? longer.filter((id) => members.has(id))
      : longer.filter((id) => !members.has(id)).concat(shorter);
  });
}

async function findRecordsByKeys(corpus: Database, wanted: PageWanted): Promise<FoundPage | undefined> {
  const sortKeys = sortKeysOf(corpus);
  if (!(await sortKeys.catchUp())) return undefined;
  const ids = await idsOf(corpus, wanted.filter);
  // Again, for what was committed while the ids were selected.
  return (await sortKeys.catchUp()) ? sortKeys.pageAmong(ids, wanted) : undefined;
}

/** The three ways give the same page. Words may match most of the corpus, so they take the quickest that is ready. */
export async function findRecords(context: Context, wanted: PageWanted): Promise<FoundPage> {
  if (wanted.datasetIds.length === 0) return { keys: [], total: 0, earliest: 0, latest: 0 };
  const quickly = leavesOf(wanted.filter).some((leaf) => 'phrases' in leaf)
    ? ((await findRecordsInOpenSearch(context, wanted)) ?? (await findRecordsByKeys(context.corpus, wanted)))
    : undefined;
  return quickly ?? findRecordsInRows(context.corpus, wanted);
}
