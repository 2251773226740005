import path from 'node:path';
import { ConnectionError } from 'sequelize';
import type { Settings } from '../config/settings.ts';
import { codeOf, ExplainedError } from '../errors.ts';
import { Database } from './database.ts';
import { migrate } from './migrate.ts';
import { appMigrations, corpusMigrations } from './migrations/index.ts';
import { mysqlDialect } from './mysql.ts';
import { sqliteDialect } from './sqlite.ts';

/**
 * `db` holds what people make and `corpus` holds collected intelligence. On SQLite they are separate
 * files, so that an import never holds up a sign-in; nothing may join them or span them in a transaction.
 */
export interface Databases {
  db: Database;
  corpus: Database;
}

export async function openDatabases({ databaseUrl, dataDir }: Settings): Promise<Databases> {
  const open = (file: string, cacheMegabytes: number): Database =>
    new Database(databaseUrl ? mysqlDialect(databaseUrl) : sqliteDialect(path.join(dataDir, file), cacheMegabytes));
  const [db, corpus] = [open('app.sqlite', 16), open('corpus.sqlite', 128)];
  try {
    await migrate(db, 'app_migrations', appMigrations);
    await migrate(corpus, 'corpus_migrations', corpusMigrations);
    return { db, corpus };
  } catch (error) {
    await Promise.allSettled([db.close(), corpus.close()]);
    if (!(error instanceof ConnectionError)) throw error;
    const setting = databaseUrl ? 'DATABASE_URL' : 'RONDA_DATA_DIR';
    throw new ExplainedError(`cannot open the database; check ${setting} (${error.message || codeOf(error.parent)})`);
  }
}
