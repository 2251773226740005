import type { Database } from '#platform/db/database.ts';
import { chunksOf, sql } from '#platform/db/sql.ts';
import { type OpenSearch, OpenSearchError, TOO_BUSY } from '#platform/net/opensearch.ts';
import { changesFor, type SearchIndex, type Subject, writeStep } from './indexes.ts';

export const ROWS_PER_STEP = 5000;
/** Few enough that the largest texts fit in memory together. */
const ROWS_PER_READ = 200;
/** OpenSearch holds a request in its heap several times over. */
const BULK_LENGTH = 2 ** 20;

export interface Copying {
  corpus: Database;
  server: OpenSearch;
  subject: Subject;
  signal: AbortSignal;
}

/** Resolves to the actions that OpenSearch was too busy for. */
async function postActions(server: OpenSearch, index: string, actions: string[]): Promise<string[]> {
  // Without require_alias, OpenSearch would make an index that it has lost anew, holding only these rows.
  const request = { index, require_alias: true, filter_path: 'errors,items.*.status,items.*.error.type' };
  const { errors, items } = await server.ask((client) => client.bulk({ ...request, body: actions.join('') as never }));
  if (!errors) return [];
  return actions.filter((_, place) => {
    const [outcome] = Object.values(items?.[place] ?? {});
    if (outcome?.status === TOO_BUSY) return true;
    if (!outcome || outcome.error) throw new OpenSearchError(outcome?.error?.type ?? 'a row was refused', 200);
    return false;
  });
}

/** Each refusal halves the next request, and each success doubles it. */
async function sendActions({ server, signal }: Copying, index: string, actions: string[]): Promise<void> {
  let [waiting, size] = [actions, actions.length];
  while (waiting.length > 0)
    await server.patiently(signal, async () => {
      const some = waiting.slice(0, size);
      size = Math.ceil(some.length / 2);
      const refused = await postActions(server, index, some);
      waiting = [...refused, ...waiting.slice(some.length)];
      if (refused.length > 0) throw new OpenSearchError('it is too busy for some rows', TOO_BUSY);
      size = 2 * some.length;
    });
}

/** Makes the index agree with the database about these rows, whether they were added, changed or removed. */
export async function sendRows(copying: Copying, index: string, ids: number[]): Promise<void> {
  const { corpus, subject, signal } = copying;
  let [actions, length]: [string[], number] = [[], 0];
  for (const some of chunksOf(ids, ROWS_PER_READ)) {
    signal.throwIfAborted();
    const documents = new Map((await subject.documents(corpus, some)).map((document) => [document.id, document]));
    for (const id of some) {
      const document = documents.get(id);
      const action = document
        ? `{"index":{"_id":"${id}"}}\n${JSON.stringify(document)}\n`
        : `{"delete":{"_id":"${id}"}}\n`;
      actions.push(action);
      length += action.length;
      if (length < BULK_LENGTH) continue;
      await sendActions(copying, index, actions);
      [actions, length] = [[], 0];
    }
  }
  await sendActions(copying, index, actions);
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
    await server.patiently(signal, () => writeStep(server, name, step));
    await corpus.transaction(async () => {
      await corpus.execute(sql`UPDATE search_indexes SET step = ${step} WHERE name = ${name}`);
      await corpus.execute(sql`DELETE FROM search_changes WHERE id IN (${changes.map(({ id }) => id)})`);
    });
    if (changes.length < ROWS_PER_STEP) return;
  }
}
