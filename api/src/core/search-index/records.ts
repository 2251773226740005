import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { indexedText } from '#platform/db/text-index.ts';
import { storedKey } from '../intel/index-keys.ts';
import { indexOf } from '../intel/record-kinds.ts';
import { RECORD_TEXT, selectRecords } from '../intel/record-reader.ts';
import { leavesOf, type RecordFilter } from '../search/record-filter.ts';
import type { FoundPage, PageWanted } from '../search/record-page.ts';
import { askIndex, phraseQuery } from './ask.ts';
import type { Subject } from './indexes.ts';

export const recordsSubject: Subject = {
  label: 'records',
  table: 'records',
  textTable: RECORD_TEXT,
  fields: {
    dataset: { type: 'keyword' },
    happenedAt: { type: 'long' },
    arrivedAt: { type: 'long' },
    indicators: { type: 'keyword', doc_values: false },
  },
  async documents(corpus, ids) {
    return (await selectRecords(corpus, sql`id IN (${ids})`)).map(
      ({ id, datasetId, happenedAt, arrivedAt, kind, data }) => {
        const { text, entries } = indexOf(kind, data);
        const indicators = entries.map(([type, key]) => `${type} ${storedKey(key)}`);
        return { id, terms: indexedText(text), dataset: datasetId, happenedAt, arrivedAt, indicators };
      },
    );
  },
};

function queryOf(filter: RecordFilter): object {
  if ('phrases' in filter) return phraseQuery(filter.phrases);
  if ('all' in filter) return { bool: { filter: filter.all.map(queryOf) } };
  if ('any' in filter) return { bool: { should: filter.any.map(queryOf), minimum_should_match: 1 } };
  const [gte, lte] = [filter.range.from, filter.range.to].map((key) => `${filter.type} ${key}`);
  return gte === lte ? { term: { indicators: gte } } : { range: { indicators: { gte, lte } } };
}

export async function findRecordsInOpenSearch(
  context: Context,
  { filter, datasetIds, period, order, after, limit }: PageWanted,
): Promise<FoundPage | undefined> {
  // Only the database knows the threat lists.
  if (leavesOf(filter).some((leaf) => 'listedIn' in leaf)) return undefined;
  const dated = period ? [{ range: { happenedAt: { gte: period.from, lte: period.to } } }] : [];
  const answer = await askIndex(context, recordsSubject, {
    query: { bool: { filter: [queryOf(filter), { terms: { dataset: datasetIds } }, ...dated] } },
    sort: [{ happenedAt: order.toLowerCase() }, { id: order.toLowerCase() }],
    search_after: [after.time, after.id],
    size: limit,
    track_total_hits: true,
    aggs: { earliest: { min: { field: 'arrivedAt' } }, latest: { max: { field: 'arrivedAt' } } },
  });
  return (
    answer && {
      keys: answer.hits.hits.map(({ sort: [time = 0, id = 0] }) => ({ id, time })),
      total: answer.hits.total?.value ?? 0,
      earliest: answer.aggregations?.earliest?.value ?? 0,
      latest: answer.aggregations?.latest?.value ?? 0,
    }
  );
}
