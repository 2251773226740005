import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from './database.ts';
import { outageOf } from './outage.ts';

const LARGEST_GROUP = 200;
/** About as many as a request takes to get here. When nothing else is going on, they pass in microseconds. */
const TURNS_TO_GATHER = 12;
const MILLISECONDS_TO_GATHER = 20;

type Write<Item> = (db: Database, items: [Item, ...Item[]]) => Promise<void>;

interface Waiting<Item> extends Omit<PromiseWithResolvers<void>, 'promise'> {
  item: Item;
}

/** Lets the requests that are under way get this far. */
async function gather(): Promise<void> {
  const deadline = performance.now() + MILLISECONDS_TO_GATHER;
  for (let turn = 0; turn < TURNS_TO_GATHER && performance.now() < deadline; turn++) await nextTurn();
}

async function commit<Item>(db: Database, write: Write<Item>, group: Waiting<Item>[]): Promise<void> {
  let isWritten = false;
  try {
    await db.transaction(async () => {
      await write(db, group.map(({ item }) => item) as [Item, ...Item[]]);
      isWritten = true;
    });
    for (const { resolve } of group) resolve();
  } catch (error) {
    // A commit that failed may have taken effect, so only a write that failed is tried again.
    if (isWritten || group.length === 1 || outageOf(error)) for (const { reject } of group) reject(error);
    else for (const alone of group) await commit(db, write, [alone]);
  }
}

/**
 * Lets an organisation's small writes that arrive together share a transaction, and so one wait for the disk.
 * Each resolves once it is committed. If `write` fails for a group, each is tried alone and gets its own answer.
 */
export function groupCommit<Item extends { organisationId: number }>(
  write: Write<Item>,
): (db: Database, item: Item) => Promise<void> {
  const queuesByDatabase = new WeakMap<Database, Map<number, Waiting<Item>[]>>();

  async function drain(db: Database, queue: Waiting<Item>[], onEmpty: () => void): Promise<void> {
    while (queue.length > 0) {
      await gather();
      await commit(db, write, queue.splice(0, LARGEST_GROUP));
    }
    onEmpty();
  }

  return (db, item) => {
    if (db.isInTransaction) return write(db, [item]);
    const queues = queuesByDatabase.get(db) ?? new Map<number, Waiting<Item>[]>();
    queuesByDatabase.set(db, queues);
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const running = queues.get(item.organisationId);
    const queue = running ?? [];
    queue.push({ item, resolve, reject });
    if (!running) {
      queues.set(item.organisationId, queue);
      void drain(db, queue, () => queues.delete(item.organisationId));
    }
    return promise;
  };
}
