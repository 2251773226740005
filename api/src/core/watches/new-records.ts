import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { type Dataset, pairWithDatasets } from '../intel/datasets.ts';
import type { RecordKind } from '../intel/record-kinds.ts';
import { type StoredRecord, selectRecords } from '../intel/record-reader.ts';

const BATCH_SIZE = 2000;

/** A watch's next batch of the records that arrived or changed after `position`, and the position that follows it. */
export async function readNewRecords<Kind extends RecordKind>(
  corpus: Database,
  kinds: Kind[],
  position: number,
): Promise<{ records: [StoredRecord<Kind>, Dataset][]; position: number }> {
  const records = await selectRecords<Kind>(
    corpus,
    sql`revision > ${position} AND kind IN (${kinds}) ORDER BY revision LIMIT ${BATCH_SIZE}`,
  );
  return { records: await pairWithDatasets(corpus, records), position: records.at(-1)?.revision ?? position };
}
