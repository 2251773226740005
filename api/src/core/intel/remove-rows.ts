// Removing single credentials and records. Those functions that resolve to rows run inside `writeCorpus`.
import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { searchModules } from '#shared/catalog/modules.ts';
import { writeCorpus } from './corpus-write.ts';
import { changeCounts } from './credential-counts.ts';
import { importantItems } from './important-items.ts';
import { type Losses, lossesOf } from './losses.ts';
import { unindexRecords } from './record-writer.ts';

export const ROWS_PER_STEP = 2000;

export interface Gone {
  id: number;
  datasetId: number;
}

/** At most a step's worth. */
export async function removeRecords(corpus: Database, where: Sql): Promise<Gone[]> {
  const rows = await corpus.select<Gone>(
    sql`SELECT id, dataset_id AS datasetId FROM records WHERE ${where} LIMIT ${ROWS_PER_STEP}`,
  );
  const ids = rows.map((row) => row.id);
  const hashes = await corpus.select<{ value: string }>(
    sql`SELECT DISTINCT value FROM record_indicators WHERE type = 'hash' AND record_id IN (${ids})`,
  );
  await unindexRecords(corpus, ids);
  await corpus.execute(sql`DELETE FROM records WHERE id IN (${ids})`);
  // Another record may have the same attachment.
  for (const { value } of hashes) {
    await corpus.execute(sql`
      DELETE FROM originals WHERE dataset_id IN (${lossesOf(rows).map((loss) => loss.datasetId)}) AND sha256 = ${value} AND dataset_id NOT IN (
        SELECT dataset_id FROM records JOIN record_indicators ON record_id = id WHERE type = 'hash' AND value = ${value})`);
  }
  return rows;
}

/** `from` is all that follows FROM, and selects at most a step's worth. */
export async function removeCredentials(corpus: Database, from: Sql): Promise<Gone[]> {
  const rows = await corpus.select<Gone & { email: number; site: number }>(
    sql`SELECT id, dataset_id AS datasetId, email_host_id AS email, site_host_id AS site FROM ${from}`,
  );
  await corpus.execute(sql`DELETE FROM credentials WHERE id IN (${rows.map((row) => row.id)})`);
  await changeCounts(
    corpus,
    rows.map((row) => ({ ...row, total: -1 })),
  );
  return rows;
}

/** A dataset's size counts its credentials or its records, never both. */
export async function lowerSizes(corpus: Database, losses: Losses, of: 'credentials' | 'records'): Promise<void> {
  const isCounted = of === 'credentials' ? sql`kind <> 'records'` : sql`kind = 'records'`;
  for (const { datasetId, count } of losses)
    await corpus.execute(sql`UPDATE datasets SET size = size - ${count} WHERE id = ${datasetId} AND ${isCounted}`);
}

export async function removeEmptyCounts(corpus: Database): Promise<void> {
  await writeCorpus(corpus, async () => {
    await corpus.execute(sql`DELETE FROM credential_counts WHERE total = 0`);
    await corpus.execute(sql`DELETE FROM host_counts WHERE total = 0`);
  });
}

/** Takes what has gone off every organisation's list of important items. */
export async function unsaveItems(db: Database, gone: Gone[], of: 'credentials' | 'records'): Promise<void> {
  const modules = searchModules.filter(({ columns }) => columns.includes('login') === (of === 'credentials'));
  await importantItems(db).destroy({
    where: {
      organisationId: ANY_ORGANISATION,
      module: modules.map(({ slug }) => slug),
      itemId: gone.map(({ id }) => id),
    },
  });
}
