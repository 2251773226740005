import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import type { SavedCounts } from '../intel/corpus-write.ts';
import type { Epss } from '../intel/kinds/epss.ts';
import type { Arriving, KindStore } from '../intel/record-kinds.ts';
import { cveId } from './cve-id.ts';
import { lossesOf, ROWS_PER_STEP } from './losses.ts';
import { EPSS_SCALE, prioritise } from './summaries.ts';

const COLUMNS = ['cve_id', 'dataset_id', 'score', 'percentile', 'scored_at', 'seen_at'];

/** In units of `EPSS_SCALE`. */
export interface StoredScore {
  cveId: number;
  datasetId: number;
  score: number;
  percentile: number;
  scoredAt: number;
  seenAt: number;
}

/** `clauses` is all that follows WHERE. */
export function selectScores(corpus: Database, clauses: Sql): Promise<StoredScore[]> {
  return corpus.select(sql`
    SELECT cve_id AS cveId, dataset_id AS datasetId, score, percentile, scored_at AS scoredAt, seen_at AS seenAt
    FROM epss_scores WHERE ${clauses}`);
}

// The sum keeps the planner from walking the whole dataset.
const own = (datasetId: number, ids: number[]): Sql => sql`cve_id IN (${ids}) AND dataset_id + 0 = ${datasetId}`;

async function save(corpus: Database, datasetId: number, batch: Arriving<Epss>[]): Promise<SavedCounts> {
  const arriving = batch.map(({ data, happenedAt }) => ({
    cveId: cveId(data.cve),
    score: Math.round(data.score * EPSS_SCALE),
    percentile: Math.round(data.percentile * EPSS_SCALE),
    scoredAt: happenedAt.getTime(),
  }));
  const ids = arriving.map((row) => row.cveId);
  const stored = await selectScores(corpus, own(datasetId, ids));
  const current = new Map<number, (typeof arriving)[number]>(stored.map((row) => [row.cveId, row]));
  const accepted: typeof current = new Map();
  const counts = { added: 0, updated: 0 };
  for (const row of arriving) {
    const known = current.get(row.cveId);
    if (known && row.scoredAt < known.scoredAt) continue;
    if (!known) counts.added++;
    else if (known.score !== row.score || known.percentile !== row.percentile) counts.updated++;
    for (const rows of [current, accepted]) rows.set(row.cveId, row);
  }

  const now = Date.now();
  await corpus.execute(sql`DELETE FROM epss_scores WHERE ${own(datasetId, [...accepted.keys()])}`);
  const rows = [...accepted.values()].map((row) => [
    row.cveId,
    datasetId,
    row.score,
    row.percentile,
    row.scoredAt,
    now,
  ]);
  await corpus.insertNew('epss_scores', COLUMNS, rows);
  await prioritise(corpus, [...accepted.keys()]);
  return counts;
}

async function removeWhere(corpus: Database, where: Sql): Promise<StoredScore[]> {
  const rows = await selectScores(corpus, sql`${where} LIMIT ${ROWS_PER_STEP}`);
  for (const [datasetId, same] of Map.groupBy(rows, (row) => row.datasetId)) {
    const ids = same.map((row) => row.cveId);
    await corpus.execute(sql`DELETE FROM epss_scores WHERE ${own(datasetId, ids)}`);
    await prioritise(corpus, ids);
  }
  return rows;
}

/** A score is kept whether or not its CVE is known yet. */
export const epssStore: KindStore<Epss> = {
  save,
  removeSome: async (corpus, datasetId) => (await removeWhere(corpus, sql`dataset_id = ${datasetId}`)).length,
  async expireSome(corpus, before) {
    const isOld = sql`dataset_id IN (SELECT id FROM datasets) AND seen_at < ${before.getTime()}`;
    return lossesOf(await removeWhere(corpus, isOld));
  },
};
