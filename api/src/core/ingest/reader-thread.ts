// Parses and encrypts one file while the thread that started it writes to the database.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { Vault } from '#platform/crypto/vault.ts';
import { messageOf } from '#platform/errors.ts';
import { addItems, addRejections, emptyBatch } from './batch.ts';
import { countOf, readFile } from './read-file.ts';
import type { ReaderMessage, ReaderTask } from './read-in-thread.ts';
import type { Source } from './source.ts';

const port = parentPort as MessagePort;
const task: ReaderTask = workerData;
const { source }: { source: Source } = await import(task.module);
const vault = new Vault(task.secretKey);

let batch = emptyBatch();
let taken: Promise<unknown> = Promise.resolve();

/** Waits until the last message was taken, so that a slow database cannot make batches pile up. */
async function send(message: ReaderMessage): Promise<void> {
  await taken;
  taken = once(port, 'message');
  port.postMessage(message);
}

function notYetStored<Row>(rows: Row[], kind: keyof ReaderTask['skip']): Row[] {
  const skipped = Math.min(task.skip[kind], rows.length);
  task.skip[kind] -= skipped;
  return skipped > 0 ? rows.slice(skipped) : rows;
}

try {
  for await (const part of readFile(source, task.file, task.options)) {
    const items = notYetStored(part.items, 'items');
    addItems(batch, items, vault);
    addRejections(batch, notYetStored(part.rejections, 'rejections'));
    batch.accepted += items.reduce((sum, item) => sum + countOf(item, source), 0);
    batch.dataClasses = [...new Set(batch.dataClasses.concat(part.dataClasses ?? []))];
    batch.bytesRead = part.bytesRead;
    if (batch.fullness < 1) continue;
    await send({ batch });
    batch = emptyBatch(batch.bytesRead);
  }
  await send({ batch, end: {} });
} catch (error) {
  // What was read before the fault is sound, and is stored.
  await send({ batch, end: { failure: messageOf(error) } });
}
