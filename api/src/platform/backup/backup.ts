import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { awaitedFiles } from '../cluster/shared-files.ts';
import type { Context } from '../context.ts';
import { renameDurably } from '../crypto/secret-key.ts';
import type { Snapshot, TableShape } from '../db/whole/engine.ts';
import { engineOf } from '../db/whole/engine-of.ts';
import { ownTablesAt } from '../db/whole/own-tables.ts';
import { CURRENT_VERSION, type SchemaVersion, versionOf } from '../db/whole/versions.ts';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';
import { checkOf } from '../store.ts';
import { type Entry, writeArchive } from './archive.ts';
import { encodeRow, FORMAT, MANIFEST, type Manifest, PART_BYTES, type Totals } from './contents.ts';
import { requireHoldings } from './holdings.ts';
import { type OpenUploads, openUploads, uploadEntries } from './uploads.ts';
import { isBackup } from './verify.ts';

/** Their rows describe running processes, or the copy in OpenSearch, and would be untrue after a restore. */
const PASSING = ['rate_limits', 'leases', 'search_indexes', 'search_changes'];

async function* partsOf(snapshot: Snapshot, table: TableShape, totals: Totals): AsyncGenerator<Entry> {
  let [lines, number] = ['', 0];
  const part = (): Entry => ({ name: `tables/${table.name}/${++number}.jsonl`, content: Buffer.from(lines) });
  for await (const row of snapshot.rowsOf(table)) {
    totals.rows++;
    lines += encodeRow(row);
    if (lines.length < PART_BYTES) continue;
    yield part();
    lines = '';
  }
  if (lines) yield part();
}

/** A slip of the hand must not put a backup in the place of a database, a key or a list. */
async function requireReplaceable(file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile()) throw new ExplainedError(`${file} is not a file; give the name of one to write`);
  if (existing.size > 0 && !(await isBackup(file)))
    throw new ExplainedError(`${file} is there already, and is not a backup`);
}

/** MySQL cannot undo half a migration, and the backup of one could not be restored. */
async function ownTablesIn({ tables }: Snapshot, version: SchemaVersion): Promise<TableShape[]> {
  const [then, now] = [await ownTablesAt(version), await ownTablesAt(CURRENT_VERSION)];
  const own = tables.filter(({ name }) => then.has(name) || now.has(name));
  const changed = own.find(({ name, columns }) => columns.some((column) => !then.get(name)?.includes(column.name)));
  if (changed)
    throw new ExplainedError(
      `the table ${changed.name} is not as its migrations made it; if an upgrade was stopped, start Ronda to finish it`,
    );
  return own;
}

/** The file gets its name only when it is whole and on the disk. */
export async function writeBackup(
  context: Context,
  file: string,
  { withKey = true, signal }: { withKey?: boolean; signal?: AbortSignal } = {},
): Promise<Totals> {
  const { secretKey } = context.vault;
  const totals: Totals = { rows: 0, uploads: 0 };

  async function* entries(): AsyncGenerator<Entry> {
    await using held = new AsyncDisposableStack();
    // Before the snapshot, because an import that ends deletes its file; and after, for one that has just arrived.
    const uploads: OpenUploads = new Map();
    await openUploads(context, uploads, held);
    const snapshot = held.use(await (await engineOf(context, context.settings)).snapshot());
    await openUploads(context, uploads, held);
    totals.uploads = (await awaitedFiles(context.db)).length;
    const version = await versionOf(context);
    const own = await ownTablesIn(snapshot, version);
    const manifest: Manifest = {
      format: FORMAT,
      createdAt: new Date().toISOString(),
      version,
      keyCheck: checkOf(secretKey),
      key: withKey ? secretKey : undefined,
      tables: [],
    };
    for (const { name, columns } of own)
      manifest.tables.push({ name, columns: columns.map((each) => each.name), lastId: await snapshot.lastIdOf(name) });
    yield { name: MANIFEST, content: Buffer.from(JSON.stringify(manifest)) };

    const tables = own.filter(({ name }) => !PASSING.includes(name));
    for (const parts of [...tables.map((table) => partsOf(snapshot, table, totals)), uploadEntries(context, uploads)]) {
      for await (const part of parts) {
        signal?.throwIfAborted();
        yield part;
      }
    }
  }

  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await requireHoldings(context);
    await requireReplaceable(file);
    await writeArchive(entries(), secretKey, createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    renameDurably(draft, file);
    return totals;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (!codeOf(error)) throw error;
    throw new ExplainedError(`cannot write the backup (${messageOf(error).replace(draft, file)})`);
  }
}
