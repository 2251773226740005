import { statSync } from 'node:fs';
import path from 'node:path';
import mysql from 'mysql2/promise';
import { createEmptyDatabase } from '#test/mysql-databases.ts';
import { startMysql } from '#test/mysql-server.ts';
import { createSandbox } from '#test/sandbox.ts';
import { loadData, sqliteImport } from './baselines.ts';

/** For Ronda and for the baseline alike. Commits are flushed, and pages double-written, as they are by default. */
const MYSQL_SETTINGS = [
  '--innodb-buffer-pool-size=2G',
  '--innodb-redo-log-capacity=2G',
  '--skip-log-bin',
  '--performance-schema=OFF',
  '--local-infile=ON',
];

const SMALLEST_MYSQL = [
  '--innodb-buffer-pool-size=32M',
  '--innodb-log-buffer-size=4M',
  '--table-open-cache=200',
  '--table-open-cache-instances=1',
  '--skip-log-bin',
  '--performance-schema=OFF',
];

async function sqlite() {
  const createInstallation = () => createSandbox({ DATABASE_URL: undefined });
  return {
    name: 'SQLite',
    loaderName: 'sqlite3 .import',
    smallest: sqlite,
    createInstallation,
    load: ({ folder }, tablePath) => sqliteImport(path.join(folder, 'baseline.sqlite'), tablePath),
    storedBytes: async ({ env }) => statSync(path.join(env.RONDA_DATA_DIR, 'corpus.sqlite')).size,
    async [Symbol.asyncDispose]() {},
  };
}

async function onMysql(uri, work) {
  const connection = await mysql.createConnection(uri);
  try {
    return await work(async (text, values) => (await connection.query(text, values))[0]);
  } finally {
    await connection.end();
  }
}

const databaseOf = (url) => new URL(url).pathname.slice(1);

async function mysqlServer(settings = MYSQL_SETTINGS) {
  const server = await startMysql(settings);
  return {
    name: `MySQL ${server.version}`,
    loaderName: 'LOAD DATA',
    serverPid: server.pid,
    smallest: () => mysqlServer(SMALLEST_MYSQL),
    /** It is dropped afterwards, so that the next measurement does not pay for flushing its pages. */
    async createInstallation() {
      const url = await createEmptyDatabase(server.url);
      const sandbox = await createSandbox({ DATABASE_URL: url });
      return {
        ...sandbox,
        async [Symbol.asyncDispose]() {
          await sandbox[Symbol.asyncDispose]();
          await onMysql(server.url, (query) => query('DROP DATABASE ??', [databaseOf(url)]));
        },
      };
    },
    load: ({ env }, tablePath) => loadData(env.DATABASE_URL, tablePath),
    storedBytes: ({ env }) =>
      onMysql(server.url, async (query) => {
        const files = await query(
          'SELECT file_size AS bytes FROM information_schema.innodb_tablespaces WHERE name IN (?)',
          [
            ['credentials', 'credential_counts', 'host_counts', 'hosts'].map(
              (table) => `${databaseOf(env.DATABASE_URL)}/${table}`,
            ),
          ],
        );
        return files.reduce((sum, { bytes }) => sum + Number(bytes), 0);
      }),
    [Symbol.asyncDispose]: server.teardown,
  };
}

export const engines = { sqlite, mysql: mysqlServer };
