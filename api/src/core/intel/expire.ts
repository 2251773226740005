import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import type { CollectedKind } from '#shared/catalog/retention.ts';
import { writeCorpus } from './corpus-write.ts';
import { type Losses, lossesOf } from './losses.ts';
import { type RecordKind, storeOf } from './record-kinds.ts';
import {
  type Gone,
  lowerSizes,
  ROWS_PER_STEP,
  removeCredentials,
  removeEmptyCounts,
  removeRecords,
  unsaveItems,
} from './remove-rows.ts';

/** Ids follow the order of arrival, so the old ones are the first ones. */
function removeOldCredentials(corpus: Database, before: Date): Promise<Gone[]> {
  const oldest = sql`(SELECT * FROM credentials ORDER BY id LIMIT ${ROWS_PER_STEP}) AS oldest`;
  return removeCredentials(corpus, sql`${oldest} WHERE arrived_at < ${before.getTime() / 1000}`);
}

async function expireSome(
  corpus: Database,
  kind: CollectedKind,
  before: Date,
): Promise<{ losses: Losses; gone: Gone[] }> {
  const store = kind === 'credential' ? undefined : storeOf(kind);
  if (store?.expireSome) return { losses: await store.expireSome(corpus, before), gone: [] };
  const isOld = sql`arrived_at < ${before.getTime()} AND revised_at < ${before.getTime()}`;
  const gone =
    kind === 'credential'
      ? await removeOldCredentials(corpus, before)
      : await removeRecords(
          corpus,
          sql`kind = ${kind} AND ${isOld} AND dataset_id IN (SELECT id FROM datasets WHERE kind = 'records')`,
        );
  return { losses: lossesOf(gone), gone };
}

/** Devices and breaches that are stored for their credentials' sake go when the last of those has. */
function removeEmptyOrigins(corpus: Database, before: Date): Promise<Gone[]> {
  const kinds: RecordKind[] = ['device', 'breach'];
  return removeRecords(
    corpus,
    sql`kind IN (${kinds}) AND arrived_at < ${before.getTime()} AND dataset_id IN (SELECT id FROM datasets WHERE kind <> 'records')
      AND NOT EXISTS (SELECT 1 FROM credentials WHERE record_id = records.id)`,
  );
}

/** Removes what no source has reported since `before`. Findings keep their own evidence, and stay. */
export async function expire(
  { db, corpus }: Context,
  kind: CollectedKind,
  before: Date,
  signal: AbortSignal,
): Promise<void> {
  const of = kind === 'credential' ? 'credentials' : 'records';
  for (let isDone = false; !isDone; ) {
    signal.throwIfAborted();
    const { losses, gone } = await writeCorpus(corpus, async () => {
      const step = await expireSome(corpus, kind, before);
      await lowerSizes(corpus, step.losses, of);
      return step;
    });
    await unsaveItems(db, gone, of);
    isDone = losses.length === 0;
  }
  if (kind !== 'credential') return;
  while ((await writeCorpus(corpus, () => removeEmptyOrigins(corpus, before))).length > 0);
  await removeEmptyCounts(corpus);
}
