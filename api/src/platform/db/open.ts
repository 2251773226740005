import path from 'node:path';
import { ConnectionError } from 'sequelize';
import type { Settings } from '../config/settings.ts';
import { codeOf, ExplainedError } from '../errors.ts';
import { Database } from './database.ts';
import { migrate } from './migrate.ts';
import { appMigrations, corpusMigrations } from './migrations/index.ts';
import { outageOf } from './outage.ts';
import { sqliteDialect } from './sqlite.ts';

/**
 * `db` holds what people make and `corpus` holds collected intelligence. On SQLite they are separate
 * files, so that an import never holds up a sign-in; nothing may join them or span them in a transaction.
 */
export interface Databases {
  db: Database;
  corpus: Database;
}

/** `beforeMigrating` may refuse the databases while they are still as they were found, or have them left so. */
export async function openDatabases(
  { databaseUrl, dataDir }: Settings,
  beforeMigrating?: (databases: Databases) => Promise<'as found' | undefined>,
): Promise<Databases> {
  const open = async (file: string, cacheMegabytes: number, pageKilobytes: number): Promise<Database> =>
    new Database(
      // On demand, so that a command on SQLite does not load the MySQL driver.
      databaseUrl
        ? (await import('./mysql.ts')).mysqlDialect(databaseUrl)
        : sqliteDialect(path.join(dataDir, file), cacheMegabytes, pageKilobytes),
    );
  // An import's commit writes most index pages again, and large pages take half as long.
  const [db, corpus] = [await open('app.sqlite', 16, 4), await open('corpus.sqlite', 128, 16)];
  try {
    if (await beforeMigrating?.({ db, corpus })) return { db, corpus };
    await migrate(db, 'app_migrations', appMigrations);
    await migrate(corpus, 'corpus_migrations', corpusMigrations);
    return { db, corpus };
  } catch (error) {
    await Promise.allSettled([db.close(), corpus.close()]);
    if (!(error instanceof ConnectionError) || outageOf(error) === 'disk') throw error;
    const setting = databaseUrl ? 'DATABASE_URL' : 'RONDA_DATA_DIR';
    throw new ExplainedError(`cannot open the database; check ${setting} (${error.message || codeOf(error.parent)})`);
  }
}
