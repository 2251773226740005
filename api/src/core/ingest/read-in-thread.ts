import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf, ExplainedError } from '#platform/errors.ts';
import { SECOND } from '#platform/time.ts';
import type { Batch } from './batch.ts';
import type { LabelledPath } from './read-file.ts';
import type { ReadOptions } from './source.ts';

export interface ReaderTask {
  module: string;
  file: LabelledPath;
  options: ReadOptions;
  /** How much of the start an earlier run has stored. */
  skip: { items: number; rejections: number };
  credentialsStored: number;
  secretKey: string;
}

export interface ReaderMessage {
  batch: Batch;
  end?: { failure?: string };
}

/** A small heap makes the thread collect its garbage early, and stops a parser that runs away. */
const resourceLimits = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };

/** Starting a thread takes longer than reading a small file, so one that has finished waits this long for the next. */
const IDLE_LIFETIME = 10 * SECOND;
let idle: { thread: Worker; timer: NodeJS.Timeout } | undefined;

function takeIdleThread(): Worker | undefined {
  const taken = idle;
  idle = undefined;
  clearTimeout(taken?.timer);
  taken?.thread.ref();
  return taken?.thread;
}

function startThread(): Worker {
  const thread = new Worker(new URL('./reader-thread.ts', import.meta.url), { resourceLimits });
  const forget = (): void => void (idle?.thread === thread && takeIdleThread());
  return thread.on('error', forget).on('exit', forget);
}

function keepIdle(thread: Worker): void {
  thread.unref();
  idle = { thread, timer: setTimeout(() => takeIdleThread()?.terminate(), IDLE_LIFETIME).unref() };
}

export async function* readInThread(task: ReaderTask, signal?: AbortSignal): AsyncGenerator<Batch> {
  const thread = takeIdleThread() ?? startThread();
  let isFinished = false;
  try {
    thread.postMessage(task);
    for await (const [message] of on(thread, 'message', { signal, close: ['exit'] })) {
      const { batch, end }: ReaderMessage = message;
      thread.postMessage('taken');
      yield batch;
      if (end?.failure !== undefined) throw new ExplainedError(end.failure);
      isFinished = end !== undefined;
      if (isFinished) return;
      signal?.throwIfAborted();
    }
    throw new Error('the reading thread stopped before the end of the file');
  } catch (error) {
    const isTooLarge = codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
    throw isTooLarge
      ? new ExplainedError(`reading it takes over ${resourceLimits.maxOldGenerationSizeMb} MB; import it in parts`)
      : error;
  } finally {
    if (isFinished && !idle) keepIdle(thread);
    else await thread.terminate();
  }
}
