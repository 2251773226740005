import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import type { Context } from '../context.ts';
import { renameDurably } from '../crypto/secret-key.ts';
import type { Snapshot, TableShape } from '../db/whole/engine.ts';
import { engineOf } from '../db/whole/engine-of.ts';
import { versionOf } from '../db/whole/versions.ts';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';
import { checkOf } from '../store.ts';
import { type Entry, writeArchive } from './archive.ts';
import { encodeRow, FORMAT, MANIFEST, type Manifest, PART_BYTES, type Totals } from './contents.ts';
import { holdingsOf } from './holdings.ts';
import { uploadEntries } from './uploads.ts';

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

/** A slip of the hand must not put a backup in the place of a database or a key. */
async function requireReplaceable(context: Context, file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile()) throw new ExplainedError(`${file} is not a file; give the name of one to write`);
  await using handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2));
  if (existing.size > 0 && buffer.toString('hex') !== '1f8b')
    throw new ExplainedError(`${file} is there already, and is not a backup`);
  // A nightly job that has lost its settings starts an empty installation, and would back that up.
  if (existing.size > 0 && !(await holdingsOf(context)))
    throw new ExplainedError(`this installation is empty, so ${file} is kept; check RONDA_DATA_DIR and DATABASE_URL`);
}

/** The file gets its name only when it is whole and on the disk. */
export async function writeBackup(
  context: Context,
  file: string,
  { withKey = true, signal }: { withKey?: boolean; signal?: AbortSignal } = {},
): Promise<Totals> {
  const { secretKey } = context.vault;
  const totals: Totals = { rows: 0, files: [] };

  async function* entries(): AsyncGenerator<Entry> {
    await using held = new AsyncDisposableStack();
    // On MySQL they are in a table. Files are opened before the snapshot, because an import that ends deletes its own.
    const uploads = context.settings.databaseUrl ? [] : await uploadEntries(context.settings.dataDir, held, totals);
    const snapshot = held.use(await (await engineOf(context, context.settings)).snapshot());
    const manifest: Manifest = {
      format: FORMAT,
      createdAt: new Date().toISOString(),
      version: await versionOf(context),
      keyCheck: checkOf(secretKey),
      key: withKey ? secretKey : undefined,
      tables: [],
    };
    for (const { name, columns } of snapshot.tables)
      manifest.tables.push({ name, columns: columns.map((each) => each.name), lastId: await snapshot.lastIdOf(name) });
    yield { name: MANIFEST, content: Buffer.from(JSON.stringify(manifest)) };

    const tables = snapshot.tables.filter(({ name }) => !PASSING.includes(name));
    for (const parts of [...tables.map((table) => partsOf(snapshot, table, totals)), uploads]) {
      for await (const part of parts) {
        signal?.throwIfAborted();
        yield part;
      }
    }
  }

  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await requireReplaceable(context, file);
    await writeArchive(entries(), secretKey, createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    renameDurably(draft, file);
    return totals;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (!codeOf(error)) throw error;
    throw new ExplainedError(`cannot write the backup (${messageOf(error).replace(draft, file)})`);
  }
}
