import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { ExplainedError, messageOf } from '../../errors.ts';
import type { SqlValue } from '../dialect.ts';
import type { Databases } from '../open.ts';
import { sql } from '../sql.ts';
import { CLOSED_FOR_UPKEEP, type Engine, kindOfType, type Loader, type Snapshot, type TableShape } from './engine.ts';

const UTC = ' +00:00';
const TEXT_INDEX: Omit<TableShape, 'name'> = {
  columns: [
    { name: 'rowid', kind: 'number' },
    { name: 'terms', kind: 'text' },
  ],
  key: ['rowid'],
};

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const columnList = ({ columns }: TableShape): string => columns.map(({ name }) => quoted(name)).join(',');

function typeOfTable(file: DatabaseSync, name: string): unknown {
  return file.prepare("SELECT type FROM pragma_table_list WHERE schema = 'main' AND name = ?").get(name)?.type;
}

function tablesIn(file: DatabaseSync): TableShape[] {
  const listed = file.prepare(`
    SELECT name, type FROM pragma_table_list
    WHERE schema = 'main' AND type IN ('table', 'virtual') AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name`);
  return (listed.all() as { name: string; type: string }[]).map(({ name, type }) => {
    if (type === 'virtual') return { name, ...TEXT_INDEX };
    type Column = { name: string; type: string; pk: number };
    const columns = file.prepare('SELECT name, type, pk FROM pragma_table_info(?)').all(name) as Column[];
    return {
      name,
      columns: columns.map((column) => ({ name: column.name, kind: kindOfType(column.type) })),
      key: columns
        .filter(({ pk }) => pk > 0)
        .sort((a, b) => a.pk - b.pk)
        .map((column) => column.name),
    };
  });
}

/** Connections of its own to the app's file and the corpus's, in that order. */
class Files implements AsyncDisposable {
  readonly all: DatabaseSync[];

  constructor(paths: string[], opening = '') {
    this.all = paths.map((each) => {
      const file = new DatabaseSync(each, { enableForeignKeyConstraints: false, timeout: 60_000 });
      file.exec(opening);
      return file;
    });
  }

  with(table: string): DatabaseSync {
    const file = this.all.find((each) => typeOfTable(each, table));
    if (!file) throw new Error(`there is no table ${table}`);
    return file;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const file of this.all) file.close();
  }
}

/** A text index keeps no texts, but each can be put together again from where its terms stand. */
function selectAll(file: DatabaseSync, table: TableShape): string {
  if (typeOfTable(file, table.name) !== 'virtual') return `SELECT ${columnList(table)} FROM ${quoted(table.name)}`;
  const places = `temp.${quoted(`${table.name}_places`)}`;
  file.exec(`CREATE VIRTUAL TABLE IF NOT EXISTS ${places} USING fts5vocab(main, ${quoted(table.name)}, instance)`);
  return `SELECT doc, group_concat(term, ' ' ORDER BY "offset") FROM ${places} GROUP BY doc`;
}

function* rowsIn(file: DatabaseSync, table: TableShape): Generator<SqlValue[]> {
  const statement = file.prepare(selectAll(file, table));
  statement.setReturnArrays(true);
  for (const row of statement.iterate() as Iterable<unknown> as Iterable<SqlValue[]>) {
    for (const [index, { kind }] of table.columns.entries()) {
      const value = row[index];
      if (kind === 'time' && typeof value === 'string') row[index] = value.replace(UTC, '');
      // SQLite turns JSON that is a bare number into a number.
      if (kind === 'json' && typeof value === 'number') row[index] = String(value);
    }
    yield row;
  }
}

function snapshot(paths: string[]): Snapshot {
  // The two files have no common moment. The app's comes first, so no watch's position is beyond the corpus: what
  // arrived in between is read after a restore. In the other order its ids would be given again, and passed over.
  const files = new Files(paths, 'BEGIN; SELECT COUNT(*) FROM sqlite_schema');
  return {
    tables: files.all.flatMap(tablesIn),
    lastIdOf: async (table) =>
      Number(files.with(table).prepare('SELECT seq FROM sqlite_sequence WHERE name = ?').get(table)?.seq ?? 0),
    rowsOf: (table) => rowsIn(files.with(table.name), table),
    [Symbol.asyncDispose]: () => files[Symbol.asyncDispose](),
  };
}

function loader(paths: string[]): Loader {
  const files = new Files(paths, 'PRAGMA synchronous = FULL; PRAGMA cache_size = -131072');
  return {
    drop: async (table) => files.with(table).exec(`DROP TABLE ${quoted(table)}`),
    clear: async ({ name }) => files.with(name).exec(`DELETE FROM ${quoted(name)}`),
    async insert(table, rows) {
      const file = files.with(table.name);
      const places = table.columns.map(({ kind }) => (kind === 'time' ? `? || '${UTC}'` : '?'));
      const statement = file.prepare(`INSERT INTO ${quoted(table.name)} (${columnList(table)}) VALUES (${places})`);
      file.exec('BEGIN IMMEDIATE');
      for (const row of rows) statement.run(...row);
      file.exec('COMMIT');
    },
    async setLastId(table, id) {
      const file = files.with(table);
      file.prepare('DELETE FROM sqlite_sequence WHERE name = ?').run(table);
      file.prepare('INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)').run(table, BigInt(id));
    },
    [Symbol.asyncDispose]: () => files[Symbol.asyncDispose](),
  };
}

/** An empty database serves as a file lock, which the system lifts when its process dies. */
function lock(dataDir: string, statements: string): DatabaseSync | undefined {
  const file = new DatabaseSync(path.join(dataDir, 'in-use.lock'), { timeout: 200 });
  try {
    file.exec(statements);
    return file;
  } catch (error) {
    file.close();
    if (messageOf(error).includes('database is locked')) return undefined;
    throw error;
  }
}

function damageIn(file: DatabaseSync): string[] {
  const name = path.basename(file.location() ?? '');
  try {
    const verdict = file.prepare('PRAGMA quick_check(1)').get()?.quick_check;
    return verdict === 'ok' ? [] : [`${name} is damaged (${verdict})`];
  } catch (error) {
    return [`${name} is damaged (${messageOf(error)})`];
  }
}

export function sqliteEngine({ db, corpus }: Databases, dataDir: string): Engine {
  const paths = [db, corpus].map(({ dialect }) => dialect.sequelizeOptions.storage as string);
  return {
    name: 'SQLite',
    async describe() {
      await using files = new Files(paths);
      return files.all.flatMap(tablesIn);
    },
    snapshot: async () => snapshot(paths),
    loader: async () => loader(paths),
    async join() {
      const held = lock(dataDir, 'BEGIN; SELECT COUNT(*) FROM sqlite_schema');
      if (!held) throw new ExplainedError(CLOSED_FOR_UPKEEP);
      return held;
    },
    async standAlone() {
      const held = lock(dataDir, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      return held && { [Symbol.asyncDispose]: async () => held.close() };
    },
    async faults(isThorough) {
      await using files = new Files(paths);
      return isThorough ? files.all.flatMap(damageIn) : [];
    },
    async purgeLogs() {
      const isBusy = await Promise.all(
        [db, corpus].map((each) => each.selectNumber(sql`PRAGMA wal_checkpoint(TRUNCATE)`)),
      );
      return !isBusy.some(Boolean);
    },
  };
}
