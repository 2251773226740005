// Parses and encrypts one file at a time while the thread that started it writes to the database.
import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { Vault } from '#platform/crypto/vault.ts';
import { messageOf } from '#platform/errors.ts';
import { yieldToRequests } from '#platform/priority.ts';
import { addItems, addRejections, emptyBatch } from './batch.ts';
import { countOf, readFile } from './read-file.ts';
import type { ReaderMessage, ReaderTask } from './read-in-thread.ts';
import type { Source } from './source.ts';

const port = parentPort as MessagePort;
/** A task, then an answer to each message sent for it, then the next task. */
const inbox = on(port, 'message');

/** Waits until it is taken, so that no more than two batches exist: the one being written, and the next. */
async function send(message: ReaderMessage): Promise<void> {
  port.postMessage(message, message.batch.credentials.blocks);
  await inbox.next();
}

function notYetStored<Row>(rows: Row[], kind: keyof ReaderTask['skip'], { skip }: ReaderTask): Row[] {
  const skipped = Math.min(skip[kind], rows.length);
  skip[kind] -= skipped;
  return skipped > 0 ? rows.slice(skipped) : rows;
}

async function read(task: ReaderTask): Promise<void> {
  const { source }: { source: Source } = await import(task.module);
  const vault = new Vault(task.secretKey);
  let rowsRead = 0;
  let batch = emptyBatch({ credentialsStored: task.credentialsStored });
  try {
    for await (const part of readFile(source, task.file, task.options)) {
      const items = notYetStored(part.items, 'items', task);
      addItems(batch, items, vault);
      addRejections(batch, notYetStored(part.rejections, 'rejections', task));
      batch.accepted += items.reduce((sum, item) => sum + countOf(item, source), 0);
      batch.dataClasses = [...new Set(batch.dataClasses.concat(part.dataClasses ?? []))];
      batch.bytesRead = part.bytesRead;
      if (batch.fullness < 1) continue;
      rowsRead += batch.items;
      yieldToRequests(rowsRead);
      await send({ batch });
      batch = emptyBatch(batch);
    }
    await send({ batch, end: {} });
  } catch (error) {
    // What was read before the fault is sound, and is stored.
    await send({ batch, end: { failure: messageOf(error) } });
  }
}

for await (const [task] of inbox) await read(task);
