import { constants, getPriority, setPriority } from 'node:os';

/** A shorter import is over before anyone would notice it. */
const ROWS_OF_A_LONG_IMPORT = 100_000;

/**
 * Once an import has become a long one, lets the calling thread have only the processor time that requests leave.
 * Only Linux has a priority for each thread; elsewhere this would slow the server that the thread may be part of.
 */
export function yieldToRequests(rowsRead: number): void {
  const { PRIORITY_BELOW_NORMAL } = constants.priority;
  if (rowsRead < ROWS_OF_A_LONG_IMPORT || process.platform !== 'linux') return;
  try {
    if (getPriority() < PRIORITY_BELOW_NORMAL) setPriority(PRIORITY_BELOW_NORMAL);
  } catch {
    // A sandbox may forbid it, and the import is right at any priority.
  }
}
