import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';

/**
 * Writers take turns on one row. Ids and revisions are therefore handed out in commit order, and
 * a watch that has read up to a number can never be passed by a slower importer's lower one.
 */
export function writeCorpus<Result>(corpus: Database, work: () => Promise<Result>): Promise<Result> {
  return corpus.transaction(async () => {
    await corpus.execute(sql`UPDATE corpus_clock SET revision = revision + 1`);
    return work();
  });
}

/** Reserves `count` consecutive revisions and returns the first. Only inside `writeCorpus`. */
export async function takeRevisions(corpus: Database, count: number): Promise<number> {
  await corpus.execute(sql`UPDATE corpus_clock SET revision = revision + ${count}`);
  return (await corpus.selectNumber(sql`SELECT revision FROM corpus_clock`)) - count + 1;
}

export interface SavedCounts {
  added: number;
  updated: number;
}
