// Parses and encrypts one file while the thread that started it writes to the database.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Vault } from '#platform/crypto/vault.ts';
import { messageOf } from '#platform/errors.ts';
import { packCredentials, sealCredential } from '../intel/credential.ts';
import { readFile } from './read-file.ts';
import type { Batch, ReaderMessage, ReaderTask } from './read-in-thread.ts';
import type { Source } from './source.ts';

const CREDENTIALS_PER_BATCH = 50_000;
const RECORDS_PER_BATCH = 500;

const port = parentPort as MessagePort;
const task: ReaderTask = workerData;
const { source }: { source: Source } = await import(task.module);
const vault = new Vault(task.secretKey);
const batchSize = source.yields === 'credential' ? CREDENTIALS_PER_BATCH : RECORDS_PER_BATCH;

const emptyBatch = (): Batch => ({ accepted: 0, credentials: [], records: [], rejections: [], bytesRead: 0 });
let batch = emptyBatch();
let taken: Promise<unknown> = Promise.resolve();

/** Waits until the last message was taken, so that a slow database cannot make batches pile up. */
async function send(message: ReaderMessage): Promise<void> {
  await taken;
  taken = once(port, 'message');
  port.postMessage(message);
}

async function sendIfFull(): Promise<void> {
  if (batch.accepted + batch.rejections.length < batchSize) return;
  await send({ batch });
  batch = { ...emptyBatch(), bytesRead: batch.bytesRead };
}

try {
  for await (const { items, rejections, entry, bytesRead } of readFile(source, task.path)) {
    batch.bytesRead = bytesRead;
    for (const rejection of rejections) batch.rejections.push({ ...rejection, entry });
    batch.accepted += items.length;
    batch.records.push(...items.filter((item) => 'kind' in item));
    const credentials = items.filter((item) => 'login' in item);
    if (credentials.length > 0)
      batch.credentials.push(packCredentials(credentials.map((item) => sealCredential(item, vault))));
    await sendIfFull();
  }
  await send({ batch, end: {} });
} catch (error) {
  // What was read before the fault is sound, and is stored.
  await send({ batch, end: { failure: messageOf(error) } });
}
