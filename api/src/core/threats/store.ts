import { isDeepStrictEqual } from 'node:util';
import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf, type Sql, type SqlValue, sql } from '#platform/db/sql.ts';
import type { SavedCounts } from '../intel/corpus-write.ts';
import { webHostKey } from '../intel/host-keys.ts';
import type { Threat } from '../intel/kinds/threat.ts';
import { type Losses, lossesOf } from '../intel/losses.ts';
import type { Arriving } from '../intel/record-kinds.ts';
import { hostOf } from './indicator.ts';
import { mergedColumns, mergeThreats, updateRows } from './merge.ts';
import { type Report, selectReports } from './reports.ts';

const ROWS_PER_STEP = 1000;

export const threatFingerprint = ({ feed, type, value }: Pick<Threat, 'feed' | 'type' | 'value'>): string =>
  digest(feed, type, value);

/** The newer version's fields win, and a field that it lacks is kept. */
function combine(known: Report, arriving: Report): Report {
  const [older, newer] = arriving.revisedAt < known.revisedAt ? [arriving, known] : [known, arriving];
  const firstSeen = Math.min(known.firstSeen, arriving.firstSeen);
  return { ...known, firstSeen, revisedAt: newer.revisedAt, data: { ...older.data, ...newer.data } };
}

function toReports(datasetId: number, batch: Arriving<Threat>[], now: number): Map<string, Report> {
  const reports = new Map<string, Report>();
  for (const { identity, happenedAt, revisedAt, data } of batch) {
    const fingerprint = digest(identity, threatFingerprint(data));
    const report = {
      id: 0,
      threatId: 0,
      datasetId,
      fingerprint,
      // A date in the future would stay at the top of every list.
      firstSeen: Math.min(happenedAt.getTime(), now),
      revisedAt: Math.min(revisedAt?.getTime() ?? now, now),
      reportedAt: now,
      // Through JSON, so that an absent field is absent here as it is once stored.
      data: JSON.parse(JSON.stringify(data)),
    };
    reports.set(fingerprint, combine(reports.get(fingerprint) ?? report, report));
  }
  return reports;
}

/** Resolves to the ids of their threats. */
async function addReports(corpus: Database, reports: Report[], now: number, reportedAt: number): Promise<number[]> {
  const threats = reports.map((report) => {
    const { feed, type, value } = report.data;
    const [fingerprint, host_key] = [threatFingerprint(report.data), webHostKey(hostOf(report.data) ?? '') ?? null];
    return { fingerprint, feed, type, value, host_key, ...mergedColumns([report], now) };
  });
  await corpus.insertNew('threats', Object.keys(threats[0] ?? {}), threats.map(Object.values));
  const stored = await corpus.select<{ id: number; fingerprint: string }>(
    sql`SELECT id, fingerprint FROM threats WHERE fingerprint IN (${threats.map((threat) => threat.fingerprint)})`,
  );
  const ids = new Map(stored.map(({ id, fingerprint }) => [fingerprint, id]));
  await corpus.insertNew(
    'threat_reports',
    ['dataset_id', 'fingerprint', 'threat_id', 'first_seen', 'revised_at', 'reported_at', 'data'],
    reports.map(({ datasetId, fingerprint, firstSeen, revisedAt, data }) => {
      const threatId = ids.get(threatFingerprint(data)) ?? 0;
      return [datasetId, fingerprint, threatId, firstSeen, revisedAt, reportedAt, JSON.stringify(data)];
    }),
  );
  return [...ids.values()];
}

/** A report that only comes again is noted as still current, and is not counted as updated. */
export async function saveReports(
  corpus: Database,
  datasetId: number,
  batch: Arriving<Threat>[],
): Promise<SavedCounts> {
  const counts = { added: 0, updated: 0 };
  const now = Date.now();
  // Later than every earlier batch, whatever this node's clock says, so that a reader can follow it as a cursor.
  const reportedAt = Math.max(now, (await corpus.selectNumber(sql`SELECT MAX(reported_at) FROM threat_reports`)) + 1);
  for (const chunk of chunksOf(batch, ROWS_PER_STEP)) {
    const arriving = toReports(datasetId, chunk, now);
    const known = await selectReports(
      corpus,
      sql`dataset_id = ${datasetId} AND fingerprint IN (${[...arriving.keys()]})`,
    );
    const changedIds: number[] = [];
    const changes = known.map((report): [number, Record<string, SqlValue>] => {
      const { firstSeen, revisedAt, data } = combine(report, arriving.get(report.fingerprint) ?? report);
      arriving.delete(report.fingerprint);
      const seenAgain = { reported_at: reportedAt, ...(revisedAt > report.revisedAt && { revised_at: revisedAt }) };
      if (firstSeen === report.firstSeen && isDeepStrictEqual(data, report.data)) return [report.id, seenAgain];
      changedIds.push(report.threatId);
      return [report.id, { ...seenAgain, first_seen: firstSeen, data: JSON.stringify(data) }];
    });
    await updateRows(corpus, 'threat_reports', changes);
    const addedIds = await addReports(corpus, [...arriving.values()], now, reportedAt);
    await mergeThreats(corpus, [...known.map((report) => report.threatId), ...addedIds], [...changedIds, ...addedIds]);
    counts.added += arriving.size;
    counts.updated += changedIds.length;
  }
  return counts;
}

async function deleteSome(corpus: Database, condition: Sql): Promise<Report[]> {
  const reports = await selectReports(corpus, sql`${condition} LIMIT ${ROWS_PER_STEP}`);
  await corpus.execute(sql`DELETE FROM threat_reports WHERE id IN (${reports.map((report) => report.id)})`);
  await mergeThreats(corpus, [...new Set(reports.map((report) => report.threatId))]);
  return reports;
}

export async function removeReports(corpus: Database, datasetId: number): Promise<number> {
  return (await deleteSome(corpus, sql`dataset_id = ${datasetId}`)).length;
}

export async function expireReports(corpus: Database, before: Date): Promise<Losses> {
  return lossesOf(await deleteSome(corpus, sql`reported_at < ${before.getTime()}`));
}
