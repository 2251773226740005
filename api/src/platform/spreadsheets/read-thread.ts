import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { readCsv } from './csv.ts';
import { SpreadsheetError } from './error.ts';
import type { Columns } from './header.ts';
import type { Sheet } from './sheet.ts';
import { extractTable, type Table } from './table.ts';
import { unzipWorkbook } from './workbook-parts.ts';

export interface ReadTask {
  path: string;
  columns: Columns;
  maxRows: number;
}

/** An error loses its class and fields between threads, so a refusal crosses as data. */
export type ReadAnswer = { table: Table } | { refusal: Pick<SpreadsheetError, 'reason' | 'values'> };

const [ZIP, COMPOUND_FILE] = ['504b0304', 'd0cf11e0a1b11ae1'];
/** PDF, RTF, gzip, 7z, RAR, PNG and JPEG, whose start can pass for text. */
const OTHER_FORMAT = /^(255044462d|7b5c727466|1f8b|377abcaf|52617221|89504e47|ffd8ff)/;

/** The format is told here, because `xlsx` would read any text as a sheet. */
async function sheetsOf(bytes: Buffer, columns: Columns): Promise<Sheet[]> {
  if (bytes.length === 0) throw new SpreadsheetError('empty');
  const signature = bytes.toString('hex', 0, 8);
  if (OTHER_FORMAT.test(signature)) throw new SpreadsheetError('notSpreadsheet');
  if (signature !== COMPOUND_FILE && !signature.startsWith(ZIP)) return [await readCsv(bytes, columns)];

  // Loaded on demand: it is large, and a CSV does not need it.
  const { readXls, readXlsx } = await import('./workbook.ts');
  try {
    return signature === COMPOUND_FILE ? readXls(bytes) : readXlsx(await unzipWorkbook(bytes));
  } catch (error) {
    throw error instanceof SpreadsheetError ? error : new SpreadsheetError('damaged');
  }
}

async function answer({ path, columns, maxRows }: ReadTask): Promise<ReadAnswer> {
  try {
    return { table: extractTable(await sheetsOf(await readFile(path), columns), columns, maxRows) };
  } catch (error) {
    if (!(error instanceof SpreadsheetError)) throw error;
    return { refusal: { reason: error.reason, values: error.values } };
  }
}

parentPort?.postMessage(await answer(workerData));
