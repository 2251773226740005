import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import type { Cve } from '../intel/kinds/cve.ts';
import type { ExploitedVulnerability } from '../intel/kinds/kev.ts';
import type { Change } from './changes.ts';

export interface ReportData {
  cve: Cve;
  kev: ExploitedVulnerability;
}

/** What one dataset says of one CVE. Times are milliseconds since 1970. */
export type Report = {
  [Kind in keyof ReportData]: {
    cveId: number;
    datasetId: number;
    kind: Kind;
    revisedAt: number;
    issuedAt: number;
    arrivedAt: number;
    /** Oldest first. */
    changes: Change[];
    data: ReportData[Kind];
  };
}[keyof ReportData];

export async function selectReports(corpus: Database, where: Sql): Promise<Report[]> {
  const rows = await corpus.select<{ changes: string; data: string }>(sql`
    SELECT cve_id AS cveId, dataset_id AS datasetId, kind, revised_at AS revisedAt, issued_at AS issuedAt,
      arrived_at AS arrivedAt, changes, data
    FROM cve_reports WHERE ${where}`);
  return rows
    .map((row) => ({ ...row, changes: JSON.parse(row.changes), data: JSON.parse(row.data) }) as Report)
    .sort((a, b) => a.cveId - b.cveId || a.datasetId - b.datasetId);
}
