// A MySQL database may also hold other programs' tables, which Ronda must neither read nor change.
import { ExplainedError } from '../../errors.ts';
import { Database } from '../database.ts';
import { sql } from '../sql.ts';
import { sqliteDialect } from '../sqlite.ts';
import type { Engine, TableShape } from './engine.ts';
import { CURRENT_VERSION, migrateTo, type SchemaVersion } from './versions.ts';

/** The names of each table's columns. */
type OwnTables = Map<string, string[]>;

const known = new Map<string, OwnTables>();

async function tryMigrations(version: SchemaVersion): Promise<OwnTables> {
  const trial = new Database(sqliteDialect(':memory:', 1));
  try {
    await migrateTo({ db: trial, corpus: trial }, version);
    const rows = await trial.select<{ name: string; columns: string }>(sql`
      SELECT name, (SELECT group_concat(name) FROM pragma_table_info(listed.name)) AS columns
      FROM sqlite_schema AS listed WHERE type = 'table'`);
    return new Map(rows.map(({ name, columns }) => [name, ['rowid', ...columns.split(',')]]));
  } finally {
    await trial.close();
  }
}

export async function ownTablesAt(version: SchemaVersion): Promise<OwnTables> {
  const key = String([version.db.toSorted(), version.corpus.toSorted()]);
  const tables = known.get(key) ?? (await tryMigrations(version));
  known.set(key, tables);
  return tables;
}

export async function describeOwn(engine: Engine, version = CURRENT_VERSION): Promise<TableShape[]> {
  const own = await ownTablesAt(version);
  return (await engine.describe()).filter(({ name }) => own.has(name));
}

/** Ronda's first table is its list of migrations. Any that is older and has the name of one of Ronda's is another's. */
export async function refuseNamesakes(engine: Engine): Promise<void> {
  const found = await engine.describe();
  if (found.length === 0 || found.some(({ name }) => /^(app|corpus)_migrations$/.test(name))) return;
  const own = await ownTablesAt(CURRENT_VERSION);
  const names = found.map(({ name }) => name).filter((name) => own.has(name));
  if (names.length > 0)
    throw new ExplainedError(
      `the database has tables that Ronda did not make and whose names it needs (${names.slice(0, 5).join(', ')}); use an empty one`,
    );
}
