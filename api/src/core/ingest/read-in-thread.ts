import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf, ExplainedError } from '#platform/errors.ts';
import type { Batch } from './batch.ts';
import type { LabelledPath } from './read-file.ts';
import type { ReadOptions } from './source.ts';

export interface ReaderTask {
  module: string;
  file: LabelledPath;
  options: ReadOptions;
  /** How much of the start an earlier run has stored. */
  skip: { items: number; rejections: number };
  secretKey: string;
}

export interface ReaderMessage {
  batch: Batch;
  end?: { failure?: string };
}

/** A small heap makes the thread collect its garbage early, and stops a parser that runs away. */
const resourceLimits = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };

export async function* readInThread(workerData: ReaderTask, signal?: AbortSignal): AsyncGenerator<Batch> {
  const thread = new Worker(new URL('./reader-thread.ts', import.meta.url), { workerData, resourceLimits });
  try {
    for await (const [message] of on(thread, 'message', { signal, close: ['exit'] })) {
      const { batch, end }: ReaderMessage = message;
      thread.postMessage('taken');
      yield batch;
      if (end?.failure !== undefined) throw new ExplainedError(end.failure);
      if (end) return;
      signal?.throwIfAborted();
    }
    throw new Error('the reading thread stopped before the end of the file');
  } catch (error) {
    const isTooLarge = codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
    throw isTooLarge
      ? new ExplainedError(`reading it takes over ${resourceLimits.maxOldGenerationSizeMb} MB; import it in parts`)
      : error;
  } finally {
    await thread.terminate();
  }
}
