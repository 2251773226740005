import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import type { ImportCounts } from '#shared/contract/sources.ts';
import type { Batch } from '../ingest/batch.ts';
import type { Source } from '../ingest/source.ts';
import { lastCredentialId } from '../intel/credential-writer.ts';
import { storeOf } from '../intel/record-kinds.ts';
import { eraseCredentials, LOGIN_COLUMNS, type Login, withOwnDevices } from './credentials.ts';
import { type IsErased, loadErased } from './erased-addresses.ts';
import { redactRecord } from './records.ts';
import { redact } from './redact.ts';

type Write = (batch: Batch) => Promise<ImportCounts>;

function redactBatch(batch: Batch, isErased: IsErased): Batch {
  const dropped = new Set<string>();
  const records = batch.records.map((record) => {
    if (storeOf(record.kind)) return record;
    const { data, originals } = redactRecord(record.data, isErased);
    for (const sha256 of originals) dropped.add(sha256);
    return { ...record, data };
  });
  const originals = batch.originals.filter(({ sha256 }) => !dropped.has(sha256));
  return { ...batch, records, originals, rejections: redact(batch.rejections, isErased) };
}

/**
 * Keeps erased people out of what `write` stores. The list is read in each batch's transaction, so it also holds for an
 * import that began before the erasure. What is left out counts as duplicate, which tells the importer nothing.
 */
export function withoutErased(context: Context, { yields }: Source, write: Write): Write {
  const { corpus } = context;
  return async (batch) => {
    const isErased = await loadErased(context);
    if (!isErased) return write(batch);
    const lastId = await lastCredentialId(corpus);
    const counts = await write(redactBatch(batch, isErased));
    // Taken out again before the transaction ends, because a device is judged by all that is on it.
    const added = await corpus.select<Login>(
      sql`SELECT ${LOGIN_COLUMNS} FROM credentials WHERE id > ${lastId} AND email_host_id > 0`,
    );
    const own = await withOwnDevices(
      corpus,
      added.filter(({ login }) => isErased(login)),
    );
    const gone = await eraseCredentials(corpus, own);
    const fewer = Math.min(counts.added, yields === 'credential' ? gone.length : own.deviceIds.length);
    return { ...counts, added: counts.added - fewer, duplicate: counts.duplicate + fewer };
  };
}
