// Reads one file. A damaged workbook can ask for so much memory at once that V8 ends the process, not only the thread.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf, messageOf } from '../errors.ts';
import type { ReadAnswer } from './read-thread.ts';

const TIME_LIMIT = 20_000;
const resourceLimits = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 16 };

export type ProcessAnswer = ReadAnswer | { failure: string };

async function askThread(workerData: unknown): Promise<ProcessAnswer> {
  const thread = new Worker(new URL('./read-thread.ts', import.meta.url), { workerData, resourceLimits });
  const signal = AbortSignal.timeout(TIME_LIMIT);
  try {
    const [answer] = await once(thread, 'message', { signal });
    return answer;
  } catch (error) {
    const isTooMuch = signal.aborted || codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
    return isTooMuch ? { refusal: { reason: 'tooComplex', values: {} } } : { failure: messageOf(error) };
  }
}

// The parser has a thread so that this one is free to keep the time, and to end with the server.
process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
const [task] = await once(process, 'message');
process.send?.(await askThread(task));
