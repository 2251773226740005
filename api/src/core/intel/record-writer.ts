import { isDeepStrictEqual } from 'node:util';
import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { type SavedCounts, takeRevisions } from './corpus-write.ts';
import { storedKey } from './index-keys.ts';
import { fingerprintOf, type IntelRecord, indexOf, recordKinds, storeOf } from './record-kinds.ts';
import { recordText, selectRecords } from './record-reader.ts';

const COLUMNS = ['dataset_id', 'kind', 'fingerprint', 'revision', 'happened_at', 'revised_at', 'arrived_at', 'data'];

type Version = Pick<IntelRecord, 'kind' | 'data'> & { happenedAt: number; revisedAt: number };

function versionOf({ kind, data, happenedAt, revisedAt }: IntelRecord): Version {
  // Through JSON, so that an absent field is absent here as it is once stored.
  const stored = JSON.parse(JSON.stringify(data));
  return { kind, data: stored, happenedAt: happenedAt.getTime(), revisedAt: revisedAt?.getTime() ?? 0 };
}

/** The newer version's fields win, and a field that it lacks is kept. */
function merge(known: Version, arriving: Version): Version {
  const [older, newer] = arriving.revisedAt < known.revisedAt ? [arriving, known] : [known, arriving];
  const keeping = recordKinds[newer.kind];
  const happenedAt =
    'index' in keeping && keeping.keepsEarliestTime ? Math.min(older.happenedAt, newer.happenedAt) : newer.happenedAt;
  return { kind: newer.kind, data: { ...older.data, ...newer.data }, happenedAt, revisedAt: newer.revisedAt };
}

export async function unindexRecords(corpus: Database, ids: number[]): Promise<void> {
  await corpus.execute(sql`DELETE FROM record_indicators WHERE record_id IN (${ids})`);
  await recordText(corpus).remove(ids);
}

async function indexRecords(corpus: Database, where: Sql): Promise<void> {
  const records = await selectRecords(corpus, where);
  const indexes = records.map(({ id, kind, data }) => ({ id, ...indexOf(kind, data) }));
  const rows = indexes.flatMap(({ id, entries }) => entries.map(([type, key]) => [type, storedKey(key), id]));
  await corpus.insertNew('record_indicators', ['type', 'value', 'record_id'], rows);
  await recordText(corpus).add(indexes);
}

/** For records whose data was changed in place. Only inside `writeCorpus`. */
export async function reindexRecords(corpus: Database, ids: number[]): Promise<void> {
  await unindexRecords(corpus, ids);
  await indexRecords(corpus, sql`id IN (${ids})`);
}

async function saveAmongRecords(corpus: Database, datasetId: number, batch: IntelRecord[]): Promise<SavedCounts> {
  const arriving = new Map<string, Version>();
  for (const record of batch) {
    const fingerprint = fingerprintOf(record);
    const earlier = arriving.get(fingerprint);
    arriving.set(fingerprint, earlier ? merge(earlier, versionOf(record)) : versionOf(record));
  }

  const firstRevision = await takeRevisions(corpus, arriving.size);
  let revision = firstRevision;
  const updatedIds: number[] = [];
  const isKnown = sql`dataset_id = ${datasetId} AND fingerprint IN (${[...arriving.keys()]})`;
  for (const known of await selectRecords(corpus, isKnown)) {
    const { data, happenedAt, revisedAt } = merge(known, arriving.get(known.fingerprint) ?? known);
    arriving.delete(known.fingerprint);
    if (happenedAt === known.happenedAt && isDeepStrictEqual(data, known.data)) {
      if (revisedAt > known.revisedAt)
        await corpus.execute(sql`UPDATE records SET revised_at = ${revisedAt} WHERE id = ${known.id}`);
      continue;
    }
    updatedIds.push(known.id);
    await corpus.execute(sql`
      UPDATE records
      SET revision = ${revision++}, happened_at = ${happenedAt}, revised_at = ${revisedAt}, data = ${JSON.stringify(data)}
      WHERE id = ${known.id}`);
  }

  const rows = [...arriving].map(([fingerprint, { kind, happenedAt, revisedAt, data }]) => [
    datasetId,
    kind,
    fingerprint,
    revision++,
    happenedAt,
    revisedAt,
    Date.now(),
    JSON.stringify(data),
  ]);
  const added = await corpus.insertNew('records', COLUMNS, rows);
  await unindexRecords(corpus, updatedIds);
  await indexRecords(corpus, sql`revision >= ${firstRevision}`);
  return { added, updated: updatedIds.length };
}

/** Only inside `writeCorpus`. */
export async function saveRecords(corpus: Database, datasetId: number, batch: IntelRecord[]): Promise<SavedCounts> {
  const counts = { added: 0, updated: 0 };
  for (const [kind, records] of Map.groupBy(batch, (record) => record.kind)) {
    const { added, updated } = await (storeOf(kind)?.save ?? saveAmongRecords)(corpus, datasetId, records);
    counts.added += added;
    counts.updated += updated;
  }
  return counts;
}
