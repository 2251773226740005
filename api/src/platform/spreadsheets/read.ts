import { fork } from 'node:child_process';
import { SpreadsheetError } from './error.ts';
import type { ColumnSpec } from './header.ts';
import type { ProcessAnswer } from './read-process.ts';
import type { ReadAnswer, ReadTask } from './read-thread.ts';
import type { Sheet } from './sheet.ts';
import type { Table } from './table.ts';

export { type ColumnSpec, SpreadsheetError };

/** Files take turns, so that the memory limit holds however many are uploaded at once. */
let lastTurn: Promise<unknown> = Promise.resolve();

async function askProcess(task: ReadTask): Promise<ReadAnswer> {
  const reader = fork(new URL('./read-process.ts', import.meta.url), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  try {
    const answer = await new Promise<ProcessAnswer>((resolve, reject) => {
      reader.once('message', (message) => resolve(message as ProcessAnswer)).on('error', reject);
      reader.once('close', (code, signal) =>
        code === 1 || signal === 'SIGTERM' || signal === 'SIGINT'
          ? reject(new Error('the spreadsheet reader was stopped'))
          : reject(new SpreadsheetError('tooComplex')),
      );
      reader.send(task);
    });
    if ('failure' in answer) throw new Error(answer.failure);
    return answer;
  } finally {
    reader.kill('SIGKILL');
  }
}

async function readInTurn(task: ReadTask): Promise<Table | Sheet[]> {
  const turn = lastTurn.then(() => askProcess(task));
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
