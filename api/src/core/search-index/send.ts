import type { Database } from '#platform/db/database.ts';
import { chunksOf, sql } from '#platform/db/sql.ts';
import { type OpenSearch, OpenSearchError } from '#platform/net/opensearch.ts';
import { changesFor, type SearchIndex, type Subject, writeStep } from './indexes.ts';

export const ROWS_PER_STEP = 5000;
/** Few enough that the largest texts fit in memory together. */
const ROWS_PER_READ = 200;
const BULK_LENGTH = 4 * 2 ** 20;

export interface Copying {
  corpus: Database;
  server: OpenSearch;
  subject: Subject;
  signal: AbortSignal;
}

async function sendBulk(server: OpenSearch, index: string, lines: string): Promise<void> {
  // Without require_alias, OpenSearch would make an index that it has lost anew, holding only these rows.
  const request = { index, body: lines as never, require_alias: true, filter_path: 'errors,items.*.error.type' };
  const { errors, items } = await server.ask((client) => client.bulk(request));
  if (errors) throw new OpenSearchError(Object.values(items?.[0] ?? {})[0]?.error?.type ?? 'a row was refused', 200);
}

/** Makes the index agree with the database about these rows, whether they were added, changed or removed. */
export async function sendRows(
  { corpus, server, subject, signal }: Copying,
  index: string,
  ids: number[],
): Promise<void> {
  let lines = '';
  for (const some of chunksOf(ids, ROWS_PER_READ)) {
    signal.throwIfAborted();
    const documents = new Map((await subject.documents(corpus, some)).map((document) => [document.id, document]));
    for (const id of some) {
      const document = documents.get(id);
      lines += document ? `{"index":{"_id":"${id}"}}\n${JSON.stringify(document)}\n` : `{"delete":{"_id":"${id}"}}\n`;
      if (lines.length < BULK_LENGTH) continue;
      await sendBulk(server, index, lines);
      lines = '';
    }
  }
  if (lines) await sendBulk(server, index, lines);
}

/** A change is struck off only once it can be found, so an index with none waiting answers as the database would. */
export async function sendChanges(copying: Copying, { name, step: first }: SearchIndex): Promise<void> {
  const { corpus, server, signal } = copying;
  for (let step = first + 1; ; step++) {
    const changes = await corpus.select<{ id: number; rowId: number }>(
      sql`SELECT id, row_id AS rowId FROM ${changesFor(name)} ORDER BY id LIMIT ${ROWS_PER_STEP}`,
    );
    if (changes.length === 0) return;
    await sendRows(copying, name, [...new Set(changes.map(({ rowId }) => rowId))]);
    signal.throwIfAborted();
    await writeStep(server, name, step);
    await corpus.transaction(async () => {
      await corpus.execute(sql`UPDATE search_indexes SET step = ${step} WHERE name = ${name}`);
      await corpus.execute(sql`DELETE FROM search_changes WHERE id IN (${changes.map(({ id }) => id)})`);
    });
    if (changes.length < ROWS_PER_STEP) return;
  }
}
