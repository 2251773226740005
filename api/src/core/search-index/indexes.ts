import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { type OpenSearch, OpenSearchError } from '#platform/net/opensearch.ts';
import { MINUTE } from '#platform/time.ts';

/** What is copied to OpenSearch: the rows that one of the database's text indexes holds. */
export interface Subject {
  label: string;
  table: string;
  textTable: string;
  /** Mappings, beside those of `id` and `terms`. */
  fields: Record<string, object>;
  /** Of the rows that still exist. */
  documents(corpus: Database, ids: number[]): Promise<{ id: number; terms: string }[]>;
}

/** The database's record of an index in OpenSearch. `search_changes` lists the rows that it has yet to be sent. */
export interface SearchIndex {
  name: string;
  state: 'building' | 'live';
  /** How far a build has come. */
  copiedId: number;
  /** Counts the batches of changes. The index holds the same number, unless either side was restored from a backup. */
  step: number;
  checkedAt: number;
  isBehind: number;
}

const STEP_DOCUMENT = 'step';

export const changesFor = (name: string): Sql => sql`search_changes WHERE index_name = ${name}`;

export async function indexOf(
  corpus: Database,
  { textTable }: Subject,
  state: SearchIndex['state'],
): Promise<SearchIndex | undefined> {
  const [index] = await corpus.select<SearchIndex>(sql`
    SELECT name, state, copied_id AS copiedId, step, checked_at AS checkedAt,
      EXISTS (SELECT 1 FROM search_changes WHERE index_name = name) AS isBehind
    FROM search_indexes WHERE text_table = ${textTable} AND state = ${state}`);
  return index;
}

/** Undefined when OpenSearch has lost the index. The step is kept as the version of an empty document. */
export async function readStep(server: OpenSearch, index: string, timeout = MINUTE): Promise<number | undefined> {
  try {
    const request = { index, id: STEP_DOCUMENT, _source: false };
    return (await server.ask((client) => client.get(request, { requestTimeout: timeout })))._version;
  } catch (error) {
    if (error instanceof OpenSearchError && error.status === 404) return undefined;
    throw error;
  }
}

/** Also makes all that was sent before it searchable. */
export async function writeStep(server: OpenSearch, index: string, step: number): Promise<void> {
  await server.ask((client) =>
    client.index({
      index,
      id: STEP_DOCUMENT,
      body: {},
      version: step,
      version_type: 'external_gte',
      require_alias: true,
    }),
  );
  const { _shards: shards } = await server.ask((client) => client.indices.refresh({ index }));
  if (shards?.failed) throw new OpenSearchError('a shard was not refreshed', 200);
}

/** A process that died between writing a step there and here has left the index one ahead, with the changes to repeat. */
export async function isIntact(server: OpenSearch, { name, step, isBehind }: SearchIndex): Promise<boolean> {
  const found = await readStep(server, name);
  return found === step || (found === step + 1 && Boolean(isBehind));
}

/** Only inside `writeCorpus`, so that no writer is adding changes for it. */
export async function forgetIndex(corpus: Database, name: string): Promise<void> {
  await corpus.execute(sql`DELETE FROM search_indexes WHERE name = ${name}`);
  await corpus.execute(sql`DELETE FROM ${changesFor(name)}`);
}
