import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import type { OpenSearch } from '#platform/net/opensearch.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { forgetIndex, indexOf, isIntact, type Subject } from './indexes.ts';
import { sendChanges } from './send.ts';

const ABANDONED_AFTER = 7 * DAY;

/** Sends the live index its changes. One that is lost, or is not of this database's history, is left to be built anew. */
export async function keepInStep(
  { corpus, leases, log }: Context,
  server: OpenSearch,
  subject: Subject,
  signal: AbortSignal,
): Promise<void> {
  await using lease = await leases.take(['update search index', subject.label]);
  const index = lease && (await indexOf(corpus, subject, 'live'));
  if (!index) return;
  if (!(await isIntact(server, index))) {
    log.warn({ index: index.name }, 'the OpenSearch index is lost or from another backup, and will be built again');
    return await writeCorpus(corpus, () => forgetIndex(corpus, index.name));
  }
  if (index.checkedAt < Date.now() - HOUR)
    await corpus.execute(sql`UPDATE search_indexes SET checked_at = ${Date.now()} WHERE name = ${index.name}`);
  await sendChanges({ corpus, server, subject, signal: AbortSignal.any([signal, lease.signal]) }, index);
}

/** Once OPENSEARCH_URL is unset, changes would be listed for ever. */
export async function forgetAbandonedIndexes({ corpus }: Context): Promise<void> {
  const abandoned = await corpus.select<{ name: string }>(
    sql`SELECT name FROM search_indexes WHERE checked_at < ${Date.now() - ABANDONED_AFTER}`,
  );
  for (const { name } of abandoned) await writeCorpus(corpus, () => forgetIndex(corpus, name));
}
