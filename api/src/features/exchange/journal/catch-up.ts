import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import type { CollectionName } from '#shared/catalog/exchange.ts';
import { nextFindingsStep } from '../collections/findings.ts';
import { nextLookalikesStep } from '../collections/lookalikes.ts';
import { nextThreatsStep } from '../collections/threats.ts';
import { type Journal, selectJournals } from './journal.ts';
import { publish, type Step } from './publish.ts';

/** Each resolves to nothing when the journal is up to date. */
const nextSteps: Record<CollectionName, (context: Context, journal: Journal) => Promise<Step | undefined>> = {
  threats: nextThreatsStep,
  lookalikes: nextLookalikesStep,
  findings: nextFindingsStep,
};

/** Publishes until nothing is left or `signal` says to stop, and resolves to the journal as it then is. */
export async function catchUp(context: Context, from: Journal, signal: AbortSignal): Promise<Journal> {
  const { db } = context;
  let journal: Journal | undefined = from;
  while (journal && !signal.aborted) {
    const step = await nextSteps[journal.name](context, journal);
    if (!step) {
      if (!journal.isReady) await db.execute(sql`UPDATE exchange_journals SET is_ready = 1 WHERE id = ${from.id}`);
      return { ...journal, isReady: 1 };
    }
    await publish(db, journal, step);
    await letOthersRun();
    [journal] = await selectJournals(db, sql`id = ${from.id}`);
  }
  return journal ?? from;
}
