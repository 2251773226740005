import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Vault } from '#platform/crypto/vault.ts';
import { ExplainedError } from '#platform/errors.ts';
import type { PackedCredentials } from '../intel/credential.ts';
import type { IntelRecord } from '../intel/record-kinds.ts';
import type { Rejection, Source } from './source.ts';

export interface ReaderTask {
  module: string;
  path: string;
  secretKey: string;
}

export interface Batch {
  accepted: number;
  credentials: PackedCredentials[];
  records: IntelRecord[];
  rejections: (Rejection & { entry: string | undefined })[];
  bytesRead: number;
}

export interface ReaderMessage {
  batch: Batch;
  end?: { failure?: string };
}

/** A small heap makes the thread collect its garbage early, and stops a parser that runs away. */
const resourceLimits = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };

export async function* readInThread(
  source: Source,
  path: string,
  vault: Vault,
  signal?: AbortSignal,
): AsyncGenerator<Batch> {
  const workerData: ReaderTask = { module: source.module, path, secretKey: vault.secretKey };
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
  } finally {
    await thread.terminate();
  }
}
