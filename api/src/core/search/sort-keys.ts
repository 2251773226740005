import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '#platform/db/database.ts';
import { raw, sql } from '#platform/db/sql.ts';
import type { FoundPage, PageWanted, RecordKey } from './record-page.ts';

// A text index gives the ids of a common word in milliseconds, and reading those rows to count and sort them takes
// fifty times as long. So each record's dataset and times are kept in memory, and follow the corpus by revision.

const ROWS_PER_STEP = 2000;
const [IDS_PER_BLOCK, FIELDS] = [4096, 3];
/** About 100 MB, for four million records. */
const MAX_BLOCKS = 1024;

interface Row extends RecordKey {
  datasetId: number;
  arrivedAt: number;
  revision: number;
}

class SortKeys {
  readonly #corpus: Database;
  #blocks: Float64Array[] = [];
  #blockCount = 0;
  #revision = 0;
  #isLoading = false;

  constructor(corpus: Database) {
    this.#corpus = corpus;
  }

  /** Whether it knows every record that is committed. If it is far behind, it reads on between other requests. */
  async catchUp(): Promise<boolean> {
    if (this.#isLoading || this.#blockCount > MAX_BLOCKS) return false;
    if (await this.#readSome()) return this.#blockCount <= MAX_BLOCKS;
    // A failure here is the database's, which the next search meets and reports.
    if (!this.#isLoading) this.#load().catch(() => {});
    return false;
  }

  /** Only straight after `catchUp`, for ids that were selected before it. */
  pageAmong(ids: number[], { datasetIds, period, order, after, limit }: PageWanted): FoundPage {
    const blocks = this.#blocks;
    const sign = order === 'DESC' ? -1 : 1;
    const { from = -Infinity, to = Infinity } = period ?? {};
    const isWanted = new Uint8Array(datasetIds.reduce((a, b) => Math.max(a, b), 0) + 1);
    for (const id of datasetIds) isWanted[id] = 1;
    const compare = (a: RecordKey, b: RecordKey): number => sign * (a.time - b.time || a.id - b.id);
    const best = (keys: RecordKey[]): RecordKey[] => keys.sort(compare).slice(0, limit);

    // This runs for every match, so it calls nothing and makes no object unless the match could be on the page.
    const firstTime = sign * after.time;
    let lastTime = Infinity;
    let total = 0;
    let earliest = Infinity;
    let latest = 0;
    let keys: RecordKey[] = [];
    for (let count = 0; count < ids.length; count++) {
      // Later ids tend to be newer, so from this end the page is soon settled.
      const id = ids[sign < 0 ? ids.length - 1 - count : count] as number;
      const block = blocks[Math.floor(id / IDS_PER_BLOCK)];
      const place = (id % IDS_PER_BLOCK) * FIELDS;
      if (!block || !isWanted[block[place] as number]) continue;
      const time = block[place + 1] as number;
      if (time < from || time > to) continue;
      const arrivedAt = block[place + 2] as number;
      total++;
      if (arrivedAt < earliest) earliest = arrivedAt;
      if (arrivedAt > latest) latest = arrivedAt;
      if (sign * time < firstTime || sign * time > lastTime || compare({ id, time }, after) <= 0) continue;
      if (keys.push({ id, time }) < 2 * limit) continue;
      keys = best(keys);
      lastTime = sign * (keys.at(-1) as RecordKey).time;
    }
    return { keys: best(keys), total, earliest, latest };
  }

  async #load(): Promise<void> {
    this.#isLoading = true;
    try {
      do await nextTurn(undefined, { ref: false });
      while (!(await this.#readSome()));
    } finally {
      this.#isLoading = false;
    }
  }

  /** Resolves to whether there is no more to read. */
  async #readSome(): Promise<boolean> {
    const rows = await this.#corpus.select<Row>(sql`
      SELECT id, dataset_id AS datasetId, happened_at AS time, arrived_at AS arrivedAt, revision
      FROM records ${raw(this.#corpus.dialect.forceIndex('records_by_revision'))}
      WHERE revision > ${this.#revision} ORDER BY revision LIMIT ${ROWS_PER_STEP}`);
    // Another search may have read further meanwhile.
    for (const row of rows) if (row.revision > this.#revision) this.#keep(row);
    if (this.#blockCount > MAX_BLOCKS) this.#blocks = [];
    return rows.length < ROWS_PER_STEP || this.#blockCount > MAX_BLOCKS;
  }

  #keep({ id, datasetId, time, arrivedAt, revision }: Row): void {
    const number = Math.floor(id / IDS_PER_BLOCK);
    if (!this.#blocks[number]) this.#blockCount++;
    this.#blocks[number] ??= new Float64Array(IDS_PER_BLOCK * FIELDS);
    this.#blocks[number].set([datasetId, time, arrivedAt], (id % IDS_PER_BLOCK) * FIELDS);
    this.#revision = revision;
  }
}

const kept = new WeakMap<Database, SortKeys>();

export function sortKeysOf(corpus: Database): SortKeys {
  const keys = kept.get(corpus) ?? new SortKeys(corpus);
  kept.set(corpus, keys);
  return keys;
}
