import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import type { ImportCounts } from '#shared/contract/sources.ts';
import { CredentialWriter } from '../intel/credential-writer.ts';
import { saveOriginals } from '../intel/originals.ts';
import { saveRecords } from '../intel/record-writer.ts';
import type { Batch } from './batch.ts';
import { saveRejectedRows } from './rejected-rows.ts';
import type { Source } from './source.ts';

export const NO_COUNTS: ImportCounts = { read: 0, added: 0, updated: 0, duplicate: 0, rejected: 0 };

export function sumOfCounts(a: ImportCounts, b: ImportCounts): ImportCounts {
  return {
    read: a.read + b.read,
    added: a.added + b.added,
    updated: a.updated + b.updated,
    duplicate: a.duplicate + b.duplicate,
    rejected: a.rejected + b.rejected,
  };
}

/** Returns a function that stores batches in a dataset, inside `writeCorpus`. After a failure, make another. */
export function batchWriter(
  context: Context,
  datasetId: number,
  source: Source,
): (batch: Batch) => Promise<ImportCounts> {
  const { corpus } = context;
  const credentialWriter = new CredentialWriter(context, datasetId);
  return async (batch) => {
    // Records first, because credentials refer to them.
    const records = await saveRecords(corpus, datasetId, batch.records);
    const credentials = await credentialWriter.save(batch.credentials);
    await saveOriginals(corpus, datasetId, batch.originals);
    await saveRejectedRows(corpus, datasetId, batch.rejections);

    const { added, updated } = source.yields === 'credential' ? credentials : records;
    await corpus.execute(sql`UPDATE datasets SET size = size + ${added} WHERE id = ${datasetId}`);
    const [accepted, rejected] = [batch.accepted, batch.rejections.length];
    return { read: accepted + rejected, added, updated, duplicate: accepted - added - updated, rejected };
  };
}
