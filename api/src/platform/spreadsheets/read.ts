import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf } from '../errors.ts';
import { SpreadsheetError } from './error.ts';
import type { ColumnSpec } from './header.ts';
import type { ReadAnswer, ReadTask } from './read-thread.ts';
import type { Sheet } from './sheet.ts';
import type { Table } from './table.ts';

export { type ColumnSpec, SpreadsheetError };

const TIME_LIMIT = 20_000;
const resourceLimits = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 16 };

/** Files take turns, so that the memory limit holds however many are uploaded at once. */
let lastTurn: Promise<unknown> = Promise.resolve();

async function askThread(workerData: ReadTask): Promise<ReadAnswer> {
  const thread = new Worker(new URL('./read-thread.ts', import.meta.url), { workerData, resourceLimits });
  // A failure while the thread is being stopped has no other listener, and would end the process.
  thread.on('error', () => {});
  const signal = AbortSignal.timeout(TIME_LIMIT);
  try {
    const [answer] = await once(thread, 'message', { signal });
    return answer;
  } catch (error) {
    throw signal.aborted || codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new SpreadsheetError('tooComplex') : error;
  } finally {
    await thread.terminate();
  }
}

async function readInTurn(task: ReadTask): Promise<Table | Sheet[]> {
  const turn = lastTurn.then(() => askThread(task));
  lastTurn = turn.then(
    () => {},
    () => {},
  );
  const answer = await turn;
  if ('refusal' in answer) throw new SpreadsheetError(answer.refusal.reason, answer.refusal.values);
  return answer.result;
}

/**
 * Reads the wanted columns of a csv, xls or xlsx file as text, or throws a `SpreadsheetError`.
 * `row` and `letters` are as a spreadsheet program shows them. The caller bounds the file's size.
 */
export async function readSpreadsheet<Key extends string>(
  path: string,
  columns: Record<Key, ColumnSpec>,
  limits: { maxRows: number },
): Promise<Table<Key>> {
  return (await readInTurn({ path, columns, maxRows: limits.maxRows })) as Table<Key>;
}

/** The visible sheets of an xls or xlsx file, with each cell's text untouched. The caller bounds its size. */
export async function readWorkbookVerbatim(workbook: Buffer): Promise<Sheet[]> {
  return (await readInTurn({ workbook })) as Sheet[];
}
