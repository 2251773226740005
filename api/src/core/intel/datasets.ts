import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { MINUTE } from '#platform/time.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { LastRun } from '#shared/contract/sources.ts';

/** A run that has not reported for this long was killed. */
export const SILENCE_OF_A_DEAD_RUN = 3 * MINUTE;

export interface DatasetFields {
  id: number;
  format: string;
  /** Credentials of a named breach, a list of credentials, or any other records. */
  kind: 'breach' | 'list' | 'records';
  name: string;
  attributionUrl: string | null;
  breachDate: Date | null;
  isPublic: boolean;
  isSample: boolean;
  status: 'running' | 'ok' | 'failed';
  size: number;
  /** The span of ids that holds its credentials, which have no index by dataset. */
  firstCredentialId: number | null;
  lastCredentialId: number | null;
  /** Where the feed's next download starts. */
  fetchCursor: Record<string, string> | null;
  /** Credential files that were begun and never read to their end. No other file makes up for one. */
  incompleteFiles: string[] | null;
  lastRun: LastRun | null;
  lastError: string | null;
  lastSuccessAt: Date | null;
  activeAt: Date;
  createdAt: Date;
}
export type Dataset = Row<DatasetFields, 'size' | 'isPublic'>;

/** What one feed, or one name given at import, has brought in. Users know it as the record's source. */
export const datasets = table<Dataset>('datasets', {
  id: column.id(),
  format: column.text(),
  kind: column.text(),
  name: column.text(),
  attributionUrl: column.text(),
  breachDate: column.time(),
  isPublic: column.flag(),
  isSample: column.flag(),
  status: column.text(),
  size: column.counter(),
  firstCredentialId: column.number(),
  lastCredentialId: column.number(),
  fetchCursor: column.json(),
  incompleteFiles: column.json(),
  lastRun: column.json(),
  lastError: column.text(),
  lastSuccessAt: column.time(),
  activeAt: column.time(),
  createdAt: column.createdAt(),
});

export function statusOf({ status, activeAt, incompleteFiles }: Dataset): DatasetFields['status'] {
  if (status === 'running') return Date.now() - activeAt.getTime() > SILENCE_OF_A_DEAD_RUN ? 'failed' : status;
  return incompleteFiles?.length ? 'failed' : status;
}

export function creditOf({ name, attributionUrl, isSample }: Dataset): SourceCredit {
  return { name, url: attributionUrl, isSample };
}

/** Without the run reports, which searches and watches have no use for. */
export function loadDatasets(
  corpus: Database,
  where: Partial<Pick<DatasetFields, 'kind'>> & { id?: number[]; format?: string[] },
): Promise<Dataset[]> {
  return datasets(corpus).findAll({ where, attributes: { exclude: ['lastRun', 'fetchCursor'] }, order: ['id'] });
}

/** Pairs each row with its dataset, dropping rows whose dataset has been removed. */
export function withDatasets<Item extends { datasetId: number }>(rows: Item[], from: Dataset[]): [Item, Dataset][] {
  const byId = new Map(from.map((dataset) => [dataset.id, dataset]));
  return rows.flatMap((row): [Item, Dataset][] => {
    const dataset = byId.get(row.datasetId);
    return dataset ? [[row, dataset]] : [];
  });
}
