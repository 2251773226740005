import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { readCsv } from './csv.ts';
import { SpreadsheetError } from './error.ts';
import type { Columns } from './header.ts';
import { isWorkbook, isXls, type Sheet } from './sheet.ts';
import { extractTable, type Table } from './table.ts';
import { unzipWorkbook } from './workbook-parts.ts';

export type ReadTask = { path: string; columns: Columns; maxRows: number } | { workbook: Uint8Array };

/** An error loses its class and fields between threads, so a refusal crosses as data. */
export type ReadAnswer = { result: Table | Sheet[] } | { refusal: Pick<SpreadsheetError, 'reason' | 'values'> };

/** PDF, RTF, gzip, 7z, RAR, PNG and JPEG, whose start can pass for text. */
const OTHER_FORMAT = /^(255044462d|7b5c727466|1f8b|377abcaf|52617221|89504e47|ffd8ff)/;

async function workbookSheets(bytes: Buffer, isVerbatim: boolean): Promise<Sheet[]> {
  // Loaded on demand: it is large, and a CSV does not need it.
  const { readXls, readXlsx } = await import('./workbook.ts');
  try {
    return isXls(bytes.toString('hex', 0, 8))
      ? readXls(bytes, isVerbatim)
      : readXlsx(await unzipWorkbook(bytes), isVerbatim);
  } catch (error) {
    throw error instanceof SpreadsheetError ? error : new SpreadsheetError('damaged');
  }
}

/** The format is told here, because `xlsx` would read any text as a sheet. */
async function sheetsOf(bytes: Buffer, columns: Columns): Promise<Sheet[]> {
  if (bytes.length === 0) throw new SpreadsheetError('empty');
  const signature = bytes.toString('hex', 0, 8);
  if (OTHER_FORMAT.test(signature)) throw new SpreadsheetError('notSpreadsheet');
  return isWorkbook(signature) ? workbookSheets(bytes, false) : [await readCsv(bytes, columns)];
}

async function answer(task: ReadTask): Promise<ReadAnswer> {
  try {
    if ('workbook' in task) return { result: await workbookSheets(Buffer.from(task.workbook), true) };
    const { path, columns, maxRows } = task;
    return { result: extractTable(await sheetsOf(await readFile(path), columns), columns, maxRows) };
  } catch (error) {
    if (!(error instanceof SpreadsheetError)) throw error;
    return { refusal: { reason: error.reason, values: error.values } };
  }
}

parentPort?.postMessage(await answer(workerData));
