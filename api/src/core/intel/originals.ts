import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';

/** An attachment in which nothing had to be masked. No other is kept. */
export interface Original {
  sha256: string;
  content: Uint8Array;
}

export interface SealedOriginal {
  sha256: string;
  sealed: Uint8Array;
}

export async function saveOriginals(corpus: Database, datasetId: number, originals: SealedOriginal[]): Promise<void> {
  // One at a time, to stay under MySQL's limit on a statement's size.
  for (const { sha256, sealed } of originals)
    await corpus.insertNew('originals', ['dataset_id', 'sha256', 'sealed'], [[datasetId, sha256, Buffer.from(sealed)]]);
}

export async function loadOriginal(
  corpus: Database,
  datasetId: number,
  sha256: string,
): Promise<Uint8Array | undefined> {
  const [row] = await corpus.select<SealedOriginal>(
    sql`SELECT sealed FROM originals WHERE dataset_id = ${datasetId} AND sha256 = ${sha256}`,
  );
  return row?.sealed;
}
