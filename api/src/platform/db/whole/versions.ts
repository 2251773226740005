import { migrate } from '../migrate.ts';
import { appMigrations, corpusMigrations } from '../migrations/index.ts';
import type { Databases } from '../open.ts';
import { raw, sql } from '../sql.ts';
import { selectIfThere, selectIn } from './unfinished.ts';

/** The names of the migrations that have run. */
export type SchemaVersion = Record<keyof Databases, string[]>;

const parts = [
  { part: 'db', ledger: 'app_migrations', migrations: appMigrations },
  { part: 'corpus', ledger: 'corpus_migrations', migrations: corpusMigrations },
] as const;

export const CURRENT_VERSION: SchemaVersion = {
  db: appMigrations.map(({ name }) => name),
  corpus: corpusMigrations.map(({ name }) => name),
};

export async function versionOf(databases: Databases): Promise<SchemaVersion> {
  const version: SchemaVersion = { db: [], corpus: [] };
  for (const { part, ledger } of parts) {
    const rows = await selectIfThere<{ name: string }>(selectIn(databases[part]), sql`SELECT name FROM ${raw(ledger)}`);
    version[part] = rows.map(({ name }) => name);
  }
  return version;
}

/** A migration that `version` has and `other` lacks. */
export function firstBeyond(version: SchemaVersion, other: SchemaVersion): string | undefined {
  return parts.flatMap(({ part }) => version[part].filter((name) => !other[part].includes(name)))[0];
}

export async function migrateTo(databases: Databases, version: SchemaVersion): Promise<void> {
  for (const { part, ledger, migrations } of parts) {
    const wanted = migrations.filter(({ name }) => version[part].includes(name));
    await migrate(databases[part], ledger, wanted);
  }
}

/** Migrations are due, and none is unknown. */
export const isOutdated = (version: SchemaVersion): boolean =>
  Boolean(firstBeyond(CURRENT_VERSION, version)) && !firstBeyond(version, CURRENT_VERSION);
