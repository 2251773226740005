import { copyFileSync } from 'node:fs';
import { awaitedFiles, shareFile } from '../cluster/shared-files.ts';
import type { Settings } from '../config/settings.ts';
import { keyFileIn, readKeyFile, writeKeyFile } from '../crypto/secret-key.ts';
import { Vault } from '../crypto/vault.ts';
import { type Databases, openDatabases } from '../db/open.ts';
import type { Engine, Loader, TableShape } from '../db/whole/engine.ts';
import { engineOf } from '../db/whole/engine-of.ts';
import { describeOwn, refuseNamesakes } from '../db/whole/own-tables.ts';
import { markFinished, markUnfinished, requireFinished, selectIn } from '../db/whole/unfinished.ts';
import { CURRENT_VERSION, firstBeyond, migrateTo, versionOf } from '../db/whole/versions.ts';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';
import { prepareDataDir, requireAlone } from '../store.ts';
import { signedEntriesIn } from './archive.ts';
import { decodeRows, type Totals } from './contents.ts';
import { holdingsOf } from './holdings.ts';
import { restoreUploadPart } from './uploads.ts';
import { type Verified, verifyBackup } from './verify.ts';

type OnTable = (name: string) => void;

interface Loaded {
  rows: number;
  /** The paths of the uploads. */
  files: Set<string>;
  foreignTables: string[];
}

export interface Restored extends Totals {
  createdAt: string;
  /** Tables that are not Ronda's, which a backup of format 1 could hold. */
  foreignTables: string[];
}

async function requireEmpty(databases: Databases): Promise<void> {
  const held = await holdingsOf(databases);
  if (!held) return;
  throw new ExplainedError(
    `this installation is not empty: it has ${held}. Restore into a new RONDA_DATA_DIR, or a new MySQL database`,
  );
}

/** Gives the databases the tables of the backup's version, and resolves to them. */
async function prepareTables(
  databases: Databases,
  engine: Engine,
  loader: Loader,
  { manifest: { version } }: Verified,
  isSecondTry: boolean,
): Promise<TableShape[]> {
  // Migrations only go forward, and a stopped restore may have left any part of a schema.
  if (isSecondTry || firstBeyond(await versionOf(databases), version)) {
    for (const each of [version, CURRENT_VERSION])
      for (const { name } of await describeOwn(engine, each)) await loader.drop(name);
  }
  await migrateTo(databases, version);
  const tables = await describeOwn(engine, version);
  for (const table of tables) await loader.clear(table);
  return tables;
}

/** The table with its columns in the backup's order. */
function arranged(table: TableShape, names: string[]): TableShape {
  const columns = names.map((name) => {
    const column = table.columns.find((each) => each.name === name);
    if (!column) throw new ExplainedError(`the backup has a column that Ronda does not know: ${table.name}.${name}`);
    return column;
  });
  return { ...table, columns };
}

async function load(
  loader: Loader,
  tables: TableShape[],
  backup: Verified,
  dataDir: string,
  onTable: OnTable,
): Promise<Loaded> {
  const { file, key, manifest } = backup;
  const restored: Loaded = { rows: 0, files: new Set(), foreignTables: [] };
  const vault = new Vault(key);
  const targets = new Map<string | undefined, TableShape>();
  for (const { name, columns } of manifest.tables) {
    const table = tables.find((each) => each.name === name);
    if (table) targets.set(name, arranged(table, columns));
    else restored.foreignTables.push(name);
  }

  // Checked again, in case the file has changed since.
  for await (const entry of signedEntriesIn(file, key)) {
    const [folder, name, part] = entry.name.split('/');
    if (folder === 'files') {
      const content = manifest.format === 1 ? entry.content : vault.openBytes(entry.content);
      await restoreUploadPart(dataDir, { ...entry, content }, restored.files);
    }
    const table = folder === 'tables' && targets.get(name);
    if (!table) continue;
    if (part === '1.jsonl') onTable(table.name);
    const rows = decodeRows(entry.content);
    await loader.insert(table, rows).catch((error) => {
      throw new ExplainedError(`the database refused a row of ${name} (${messageOf(error)})`);
    });
    restored.rows += rows.length;
  }
  for (const { name, lastId } of manifest.tables)
    if (lastId > 0 && targets.has(name)) await loader.setLastId(name, lastId);
  return restored;
}

function installKey({ secretKey, dataDir }: Settings, key: string): void {
  const file = keyFileIn(dataDir);
  const present = readKeyFile(file);
  if (secretKey || present === key) return;
  // It may be the only key to another database or backup.
  if (present) copyFileSync(file, `${file}.replaced-${Date.now()}`);
  writeKeyFile(file, key);
}

/** Nothing is written until the whole backup has been read and found sound. Later migrations then run as at any start. */
export async function restoreBackup(settings: Settings, file: string, onTable: OnTable = () => {}): Promise<Restored> {
  const backup = await verifyBackup(settings, file);
  prepareDataDir(settings.dataDir);
  let loaded: Loaded | undefined;

  const { db, corpus } = await openDatabases(settings, async (databases) => {
    const isSecondTry = (await requireFinished(selectIn(databases.db), 'restore')) !== undefined;
    const engine = await engineOf(databases, settings);
    if (!isSecondTry) {
      await refuseNamesakes(engine);
      await requireEmpty(databases);
    }
    await using _alone = await requireAlone(engine);
    // Someone may have set it up, or finished restoring it, before the door was shut.
    if (!(await requireFinished(selectIn(databases.db), 'restore'))) await requireEmpty(databases);

    await markUnfinished(databases.db, { command: 'restore', detail: '' });
    await using loader = await engine.loader();
    loaded = await load(
      loader,
      await prepareTables(databases, engine, loader, backup, isSecondTry),
      backup,
      settings.dataDir,
      onTable,
    );
    installKey(settings, backup.key);
    await markFinished(databases.db);
  }).catch((error) => {
    throw codeOf(error) ? new ExplainedError(`cannot restore (${messageOf(error)})`) : error;
  });
  try {
    const { files, ...rest } = loaded as Loaded;
    for (const upload of files) await shareFile({ db, settings, vault: new Vault(backup.key) }, upload);
    return { ...rest, uploads: (await awaitedFiles(db)).length, createdAt: backup.manifest.createdAt };
  } finally {
    await Promise.all([db.close(), corpus.close()]);
  }
}
