import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { forgetDataset } from '../findings/forget-dataset.ts';
import { writeCorpus } from './corpus-write.ts';
import { datasets } from './datasets.ts';
import { importantItems } from './important-items.ts';
import { recordKinds } from './record-kinds.ts';
import { RECORD_TEXT } from './record-reader.ts';
import { unindexRecords } from './record-writer.ts';

const IDS_PER_STEP = 20_000;

async function removeSomeRecords(corpus: Database, datasetId: number): Promise<number> {
  const rows = await corpus.select<{ id: number }>(
    sql`SELECT id FROM records WHERE dataset_id = ${datasetId} LIMIT 1000`,
  );
  const ids = rows.map((row) => row.id);
  await unindexRecords(corpus, ids);
  return corpus.execute(sql`DELETE FROM records WHERE id IN (${ids})`);
}

/** In short steps, and the dataset's own row last, so that an interrupted removal can be run again. */
export async function removeDataset({ db, corpus }: Context, id: number): Promise<void> {
  const dataset = await datasets(corpus).findByPk(id);
  if (!dataset) return;
  for (let from = dataset.firstCredentialId ?? 1; from <= (dataset.lastCredentialId ?? 0); from += IDS_PER_STEP) {
    const span = sql`id >= ${from} AND id < ${from + IDS_PER_STEP}`;
    await writeCorpus(corpus, () => corpus.execute(sql`DELETE FROM credentials WHERE ${span} AND dataset_id = ${id}`));
  }
  const ownTables = Object.values(recordKinds).flatMap((kind) => ('removeSome' in kind ? kind.removeSome : []));
  for (const removeSome of [removeSomeRecords, ...ownTables])
    while ((await writeCorpus(corpus, () => removeSome(corpus, id))) > 0);
  await corpus.execute(sql`DELETE FROM originals WHERE dataset_id = ${id}`);
  await forgetDataset(db, id);
  await importantItems(db).destroy({ where: { organisationId: ANY_ORGANISATION, datasetId: id } });
  await writeCorpus(corpus, async () => {
    await corpus.execute(sql`DELETE FROM credential_counts WHERE dataset_id = ${id}`);
    await corpus.execute(sql`DELETE FROM host_counts WHERE dataset_id = ${id}`);
    await corpus.execute(sql`DELETE FROM rejected_rows WHERE dataset_id = ${id}`);
    await corpus.execute(sql`DELETE FROM hosts WHERE id NOT IN (SELECT host_id FROM host_counts)`);
    await dataset.destroy();
  });
  await corpus.purge(RECORD_TEXT);
}
