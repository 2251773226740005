import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { DAY } from '#platform/time.ts';
import { type ThreatStatus, threatStatuses } from '#shared/catalog/threats.ts';
import type { Threat } from '../intel/kinds/threat.ts';

/** A list never says what has left it, so "online" has to be confirmed again within this time. */
const ONLINE_FOR = 3 * DAY;

/** Times are milliseconds since 1970. */
export interface Report {
  id: number;
  datasetId: number;
  threatId: number;
  fingerprint: string;
  firstSeen: number;
  /** The date of the file or event that it came in, or else when that was read. */
  revisedAt: number;
  reportedAt: number;
  data: Threat;
}

export async function selectReports(corpus: Database, condition: Sql): Promise<Report[]> {
  const rows = await corpus.select<Omit<Report, 'data'> & { data: string }>(sql`
    SELECT id, dataset_id AS datasetId, threat_id AS threatId, fingerprint, first_seen AS firstSeen,
      revised_at AS revisedAt, reported_at AS reportedAt, data
    FROM threat_reports WHERE ${condition}`);
  return rows.map((row) => ({ ...row, data: JSON.parse(row.data) })).sort((a, b) => a.id - b.id);
}

export function lastSeenOf({ firstSeen, revisedAt, data }: Report): number {
  const implied = data.status === 'online' ? revisedAt : firstSeen;
  return Math.max(firstSeen, data.lastSeen ? Date.parse(data.lastSeen) : implied);
}

/** When its status turns stale, if ever. */
export function lapseOf(report: Report): number {
  const { status, validUntil } = report.data;
  if (status === 'online') return lastSeenOf(report) + ONLINE_FOR;
  return status === 'listed' && validUntil ? Date.parse(validUntil) : Number.POSITIVE_INFINITY;
}

export function statusAt(time: number, reports: Report[]): ThreatStatus {
  const statuses = new Set(reports.map((report) => (lapseOf(report) <= time ? 'stale' : report.data.status)));
  return threatStatuses.find((status) => statuses.has(status)) ?? 'revoked';
}

export const firstSeenOf = (reports: Report[]): number =>
  reports.reduce((earliest, { firstSeen }) => Math.min(earliest, firstSeen), Number.POSITIVE_INFINITY);

export const latest = (times: number[]): number => times.reduce((a, b) => Math.max(a, b), 0);
