import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { messageOf } from '#platform/errors.ts';
import { changesFor, indexOf, readStep } from './indexes.ts';
import { subjects } from './subjects.ts';

export interface SearchIndexStatus {
  /** In any state but `current`, the database answers some or all searches. */
  state: 'current' | 'behind' | 'building' | 'unreachable';
  /** Changes that OpenSearch has yet to be sent. */
  waiting: number;
  problem?: string;
}

/** Undefined without OPENSEARCH_URL. */
export async function searchIndexStatus({
  corpus,
  openSearch,
}: Pick<Context, 'corpus' | 'openSearch'>): Promise<SearchIndexStatus | undefined> {
  if (!openSearch) return undefined;
  const indexes = await Promise.all(subjects.map((subject) => indexOf(corpus, subject, 'live')));
  let waiting = 0;
  for (const index of indexes)
    if (index) waiting += await corpus.selectNumber(sql`SELECT COUNT(*) FROM ${changesFor(index.name)}`);
  try {
    // An index that does not exist still shows whether the server answers.
    const steps = await Promise.all(
      indexes.map((index) => readStep(openSearch, index?.name ?? 'ronda-none', openSearch.patience)),
    );
    if (steps.includes(undefined)) return { state: 'building', waiting };
    const isCurrent = waiting === 0 && steps.every((step, place) => step === indexes[place]?.step);
    return { state: isCurrent ? 'current' : 'behind', waiting };
  } catch (error) {
    return { state: 'unreachable', waiting, problem: messageOf(error) };
  }
}
