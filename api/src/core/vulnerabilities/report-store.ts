import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import type { SavedCounts } from '../intel/corpus-write.ts';
import type { Arriving, KindStore } from '../intel/record-kinds.ts';
import { changesBetween } from './changes.ts';
import { cveId } from './cve-id.ts';
import { lossesOf, ROWS_PER_STEP } from './losses.ts';
import { type Report, type ReportData, selectReports } from './reports.ts';
import { summarise } from './summaries.ts';

const COLUMNS = 'cve_id dataset_id kind revised_at issued_at arrived_at seen_at changes data'.split(' ');
const CHANGES_KEPT = 50;

type Kind = keyof ReportData;

const isOlder = (a: Report, b: Report): boolean => (a.revisedAt - b.revisedAt || a.issuedAt - b.issuedAt) < 0;
const saysTheSame = (a: Report, b: Report): boolean =>
  a.revisedAt === b.revisedAt && JSON.stringify(a.data) === JSON.stringify(b.data);

/** A newer version replaces the whole report, since a publisher also withdraws products and scores. */
async function save(corpus: Database, datasetId: number, batch: Report[]): Promise<SavedCounts> {
  const now = Date.now();
  // The sum keeps the planner from walking the whole dataset.
  const own = (ids: number[]): Sql => sql`cve_id IN (${ids}) AND dataset_id + 0 = ${datasetId}`;
  const stored = await selectReports(corpus, own(batch.map((report) => report.cveId)));
  const current = new Map(stored.map((report) => [report.cveId, report]));
  const changed = new Map<number, Report>();
  const repeated: Report[] = [];
  const counts = { added: 0, updated: 0 };

  for (const arriving of batch) {
    const known = current.get(arriving.cveId);
    if (known && isOlder(arriving, known)) continue;
    if (known && saysTheSame(arriving, known)) {
      repeated.push(arriving);
      continue;
    }
    const changes = known ? [...known.changes, ...changesBetween(known, arriving)].slice(-CHANGES_KEPT) : [];
    const report = { ...arriving, changes, arrivedAt: known?.arrivedAt ?? now };
    for (const reports of [current, changed]) reports.set(report.cveId, report);
    counts[known ? 'updated' : 'added']++;
  }

  const ids = [...changed.keys()];
  await corpus.execute(sql`DELETE FROM cve_reports WHERE ${own(ids)}`);
  const rows = [...changed.values()].map(({ cveId, kind, revisedAt, issuedAt, arrivedAt, changes, data }) => [
    ...[cveId, datasetId, kind, revisedAt, issuedAt, arrivedAt, now],
    ...[JSON.stringify(changes), JSON.stringify(data)],
  ]);
  await corpus.insertNew('cve_reports', COLUMNS, rows);
  for (const [issuedAt, same] of Map.groupBy(repeated, (report) => report.issuedAt)) {
    const where = own(same.map((report) => report.cveId));
    await corpus.execute(sql`UPDATE cve_reports SET issued_at = ${issuedAt}, seen_at = ${now} WHERE ${where}`);
  }
  await summarise(corpus, ids);
  return counts;
}

async function removeWhere(corpus: Database, where: Sql): Promise<{ datasetId: number }[]> {
  const rows = await corpus.select<{ id: number; cveId: number; datasetId: number }>(
    sql`SELECT id, cve_id AS cveId, dataset_id AS datasetId FROM cve_reports WHERE ${where} LIMIT ${ROWS_PER_STEP}`,
  );
  await corpus.execute(sql`DELETE FROM cve_reports WHERE id IN (${rows.map((row) => row.id)})`);
  await summarise(corpus, [...new Set(rows.map((row) => row.cveId))]);
  return rows;
}

/** CVE records and KEV entries are kept side by side, so that they meet whichever comes first. */
export function reportStore<Of extends Kind>(kind: Of): KindStore<ReportData[Of]> {
  function toReport(datasetId: number, record: Arriving<ReportData[Of]>): Report {
    const { issuedAt = 0, ...data } = record.data;
    const revisedAt = record.revisedAt?.getTime() ?? 0;
    return { cveId: cveId(data.cve), datasetId, kind, revisedAt, issuedAt, data } as unknown as Report;
  }
  return {
    save: (corpus, datasetId, batch) =>
      save(
        corpus,
        datasetId,
        batch.map((record) => toReport(datasetId, record)),
      ),
    removeSome: async (corpus, datasetId) => (await removeWhere(corpus, sql`dataset_id = ${datasetId}`)).length,
    expireSome: async (corpus, before) =>
      lossesOf(await removeWhere(corpus, sql`kind = ${kind} AND seen_at < ${before.getTime()}`)),
  };
}
