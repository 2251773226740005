import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { findRows } from '#platform/db/direct.ts';
import { sql } from '#platform/db/sql.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { DatasetKind, ImportCounts, LastRun } from '#shared/contract/sources.ts';

/** A run that has not reported for this long was killed. */
export const SILENCE_OF_A_DEAD_RUN = 3 * MINUTE;

/** How far into a file a run has stored. */
export interface Checkpoint {
  items: number;
  counts: ImportCounts;
}

export interface DatasetFields {
  id: number;
  format: string;
  kind: DatasetKind;
  name: string;
  attributionUrl: string | null;
  breachDate: Date | null;
  details: string | null;
  dataClasses: string[] | null;
  /** The public checker may show it. */
  isPublic: boolean;
  /** Attachments in which nothing was masked may be downloaded as they came. */
  allowsOriginals: boolean;
  /** Its terms forbid passing it on. */
  isRestricted: boolean;
  isSample: boolean;
  status: 'running' | 'ok' | 'failed';
  size: number;
  /** The span of ids that holds its credentials, which have no index by dataset. */
  firstCredentialId: number | null;
  lastCredentialId: number | null;
  /** Where the feed's next download starts. */
  fetchCursor: Record<string, string> | null;
  /** When the cursor was last dropped, to have everything reported again. */
  rewoundAt: Date | null;
  /** Files that were begun and never read to their end. No other file makes up for one. */
  incompleteFiles: string[] | null;
  /** By version of the file, until the run ends by itself. */
  checkpoints: Record<string, Checkpoint> | null;
  /** The operator has asked the present run to stop. */
  isCancelled: boolean;
  lastRun: LastRun | null;
  lastError: string | null;
  lastSuccessAt: Date | null;
  /** When a run last added or changed anything. */
  changedAt: Date | null;
  activeAt: Date;
  createdAt: Date;
}
export type Dataset = Row<DatasetFields, 'size' | 'isPublic' | 'allowsOriginals'>;

/** What one feed, or one name given at import, has brought in. Users know it as the record's source. */
export const datasets = table<Dataset>('datasets', {
  id: column.id(),
  format: column.text(),
  kind: column.text(),
  name: column.text(),
  attributionUrl: column.text(),
  breachDate: column.time(),
  details: column.text(),
  dataClasses: column.json(),
  isPublic: column.flag(),
  allowsOriginals: column.flag(),
  isRestricted: column.flag(),
  isSample: column.flag(),
  status: column.text(),
  size: column.counter(),
  firstCredentialId: column.number(),
  lastCredentialId: column.number(),
  fetchCursor: column.json(),
  rewoundAt: column.time(),
  incompleteFiles: column.json(),
  checkpoints: column.json(),
  isCancelled: column.flag(),
  lastRun: column.json(),
  lastError: column.text(),
  lastSuccessAt: column.time(),
  changedAt: column.time(),
  activeAt: column.time(),
  createdAt: column.createdAt(),
});

export function statusOf({ status, activeAt, incompleteFiles }: Dataset): DatasetFields['status'] {
  if (status === 'running') return Date.now() - activeAt.getTime() > SILENCE_OF_A_DEAD_RUN ? 'failed' : status;
  return incompleteFiles?.length ? 'failed' : status;
}

/** The ids of the datasets that are being written to, or have been since this time. */
export async function arrivingSince(corpus: Database, time: Date): Promise<number[]> {
  const isRunning = { status: 'running', activeAt: { [Op.gt]: fromNow(-SILENCE_OF_A_DEAD_RUN) } };
  const where = { [Op.or]: [isRunning, { activeAt: { [Op.gt]: time } }] };
  return (await datasets(corpus).findAll({ where, attributes: ['id'] })).map(({ id }) => id);
}

export type Provenance = Pick<DatasetFields, 'id' | 'name' | 'attributionUrl' | 'isSample'>;

export function creditOf({ name, attributionUrl, isSample }: Provenance): SourceCredit {
  return { name, url: attributionUrl, isSample };
}

/** Without the run reports, which searches and watches have no use for. */
export function loadDatasets(
  corpus: Database,
  where: { id?: number[]; kind?: DatasetKind[]; format?: string[] },
): Promise<Dataset[]> {
  return findRows(corpus, datasets, where, ['lastRun', 'fetchCursor', 'checkpoints']);
}

/** Pairs each row with its dataset, dropping rows whose dataset has been removed. */
export function withDatasets<Item extends { datasetId: number }>(rows: Item[], from: Dataset[]): [Item, Dataset][] {
  const byId = new Map(from.map((dataset) => [dataset.id, dataset]));
  return rows.flatMap((row): [Item, Dataset][] => {
    const dataset = byId.get(row.datasetId);
    return dataset ? [[row, dataset]] : [];
  });
}

/** The same, for rows whose datasets are not loaded yet. */
export async function pairWithDatasets<Item extends { datasetId: number }>(
  corpus: Database,
  rows: Item[],
): Promise<[Item, Dataset][]> {
  return withDatasets(rows, await loadDatasets(corpus, { id: [...new Set(rows.map((row) => row.datasetId))] }));
}

/** It rises with every write to the corpus, and all that has a lower one is committed. */
export const latestRevision = (corpus: Database): Promise<number> =>
  corpus.selectNumber(sql`SELECT revision FROM corpus_clock`);
