import { randomBytes } from 'node:crypto';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { raw, sql } from '#platform/db/sql.ts';
import type { OpenSearch } from '#platform/net/opensearch.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { forgetIndex, indexOf, isIntact, type SearchIndex, type Subject, writeStep } from './indexes.ts';
import { type Copying, ROWS_PER_STEP, sendChanges, sendRows } from './send.ts';

/** Ronda knows an index by its alias. */
const behind = (alias: string): string => `${alias}-data`;

/** Keeps installations that share a cluster out of each other's indexes. A restored copy has the same key. */
function prefixOf({ vault, settings: { databaseUrl, dataDir } }: Context, { label }: Subject): string {
  const url = URL.parse(databaseUrl ?? '');
  const place = url ? url.host + url.pathname : dataDir;
  return `ronda-${digest(vault.original.keyFor('search index'), place).slice(0, 8)}-${label}-`;
}

async function createIndex({ corpus, server, subject, signal }: Copying, prefix: string): Promise<SearchIndex> {
  const name = prefix + randomBytes(6).toString('hex');
  // The terms are already those of the database's own index, so OpenSearch only splits them.
  const terms = { type: 'text', analyzer: 'whitespace', norms: false };
  const body: object = {
    aliases: { [name]: {} },
    settings: { refresh_interval: '30s', auto_expand_replicas: '0-1' },
    mappings: {
      dynamic: 'strict',
      _source: { enabled: false },
      properties: { id: { type: 'long' }, terms, ...subject.fields },
    },
  };
  await server.patiently(signal, () => server.ask((client) => client.indices.create({ index: behind(name), body })));
  await server.patiently(signal, () => writeStep(server, name, 1));
  const index = { name, state: 'building', copiedId: 0, step: 1, checkedAt: Date.now(), isBehind: 0 } as const;
  // In the writers' turn: each row is either committed before this, and copied, or after it, and listed as a change.
  await writeCorpus(corpus, () =>
    corpus.insertNew(
      'search_indexes',
      ['name', 'text_table', 'state', 'copied_id', 'step', 'checked_at'],
      [[name, subject.textTable, index.state, index.copiedId, index.step, index.checkedAt]],
    ),
  );
  return index;
}

async function copyRows(
  copying: Copying,
  { name, copiedId }: SearchIndex,
  onCopied: (count: number) => void,
): Promise<void> {
  const { corpus, subject } = copying;
  const lastId = await corpus.selectNumber(sql`SELECT MAX(id) FROM ${raw(subject.table)}`);
  for (let reached = copiedId; reached < lastId; ) {
    const rows = await corpus.select<{ id: number }>(
      sql`SELECT id FROM ${raw(subject.table)} WHERE id > ${reached} AND id <= ${lastId} ORDER BY id LIMIT ${ROWS_PER_STEP}`,
    );
    const ids = rows.map(({ id }) => id);
    await sendRows(copying, name, ids);
    reached = ids.at(-1) ?? lastId;
    await corpus.execute(sql`UPDATE search_indexes SET copied_id = ${reached} WHERE name = ${name}`);
    onCopied(ids.length);
  }
}

/** They may hold text that has since been erased. */
async function deleteOthers(server: OpenSearch, prefix: string, kept: string[], replaced?: string): Promise<void> {
  const found = await server.ask((client) => client.indices.getAlias({ index: `${prefix}*` }));
  for (const index of new Set([...Object.keys(found), ...(replaced ? [behind(replaced)] : [])]))
    if (!kept.map(behind).includes(index))
      await server.ask((client) => client.indices.delete({ index, ignore_unavailable: true }));
}

interface BuildOptions {
  signal: AbortSignal;
  /** Without it, only an index that is missing or half built is built. */
  isForced?: boolean;
  onCopied?(count: number): void;
}

/**
 * Fills a new index beside the live one, going on from an interrupted build, and then puts it in that one's place.
 * Resolves to false when another process is already doing so.
 */
export async function buildIndex(
  context: Context,
  server: OpenSearch,
  subject: Subject,
  { signal, isForced = false, onCopied = () => {} }: BuildOptions,
): Promise<boolean> {
  const { corpus, leases } = context;
  const isNeeded = async (): Promise<boolean> =>
    isForced || Boolean(await indexOf(corpus, subject, 'building')) || !(await indexOf(corpus, subject, 'live'));
  if (!(await isNeeded())) return true;
  await using lease = await leases.take(['build search index', subject.label]);
  if (!lease) return false;
  if (!(await isNeeded())) return true;

  const copying = { corpus, server, subject, signal: AbortSignal.any([signal, lease.signal]) };
  const patiently = <Result>(work: () => Promise<Result>): Promise<Result> => server.patiently(copying.signal, work);
  const prefix = prefixOf(context, subject);
  const begun = await indexOf(corpus, subject, 'building');
  const resumed = begun && (await patiently(() => isIntact(server, begun))) ? begun : undefined;
  if (begun && !resumed) await writeCorpus(corpus, () => forgetIndex(corpus, begun.name));
  const old = await indexOf(corpus, subject, 'live');
  await patiently(() => deleteOthers(server, prefix, [old?.name ?? '', resumed?.name ?? '']));
  const index = resumed ?? (await createIndex(copying, prefix));

  await copyRows(copying, index, onCopied);
  await patiently(() => server.ask((client) => client.indices.refresh({ index: index.name })));
  await sendChanges(copying, index);
  copying.signal.throwIfAborted();
  await writeCorpus(corpus, async () => {
    if (old) await forgetIndex(corpus, old.name);
    await corpus.execute(
      sql`UPDATE search_indexes SET state = 'live', checked_at = ${Date.now()} WHERE name = ${index.name}`,
    );
  });
  await patiently(() => deleteOthers(server, prefix, [index.name], old?.name));
  return true;
}
