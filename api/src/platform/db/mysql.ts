import mysql2, { type Connection, type ResultSetHeader } from 'mysql2';
import { Transaction } from 'sequelize';
import { ExplainedError } from '../errors.ts';
import type { Dialect, Sql } from './dialect.ts';

const SCHEMA_LOCK = "CONCAT('ronda:', LEFT(DATABASE(), 58))";

function query<Result>(connection: object, { text, values }: Sql): Promise<Result> {
  // The driver's own casts give the same values as Sequelize's, without a call for each field.
  return new Promise((resolve, reject) =>
    (connection as Connection).query({ sql: text, values, typeCast: true }, (error, result) =>
      error ? reject(error) : resolve(result as Result),
    ),
  );
}

async function lockSchema(connection: object, work: () => Promise<void>): Promise<void> {
  const [lock] = await query<{ taken: number }[]>(connection, {
    text: `SELECT GET_LOCK(${SCHEMA_LOCK}, 600) AS taken`,
    values: [],
  });
  if (!lock?.taken) throw new ExplainedError('another process has been migrating the database for ten minutes');
  try {
    await work();
  } finally {
    await query(connection, { text: `SELECT RELEASE_LOCK(${SCHEMA_LOCK})`, values: [] });
  }
}

export function mysqlDialect(databaseUrl: string): Dialect {
  const url = new URL(databaseUrl);
  const [socketPath, tls] = [url.searchParams.get('socket'), url.searchParams.get('ssl') === 'true'];
  const host = url.hostname.replace(/^\[|\]$/g, '');
  // Without TLS, MySQL 8.4 takes a password under a key that it sends, and that anyone on the way could replace.
  const allowPublicKeyRetrieval =
    /^(localhost|127(\.\d+){3}|::1)$/.test(host) || url.searchParams.get('allowPublicKeyRetrieval') === 'true';
  return {
    sequelizeOptions: {
      dialect: 'mysql',
      dialectModule: mysql2,
      host,
      port: Number(url.port || 3306),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
      database: decodeURIComponent(url.pathname.slice(1)),
      pool: { max: 10 },
      isolationLevel: Transaction.ISOLATION_LEVELS.READ_COMMITTED,
      dialectOptions: {
        charset: 'utf8mb4_bin',
        decimalNumbers: true,
        allowPublicKeyRetrieval,
        // Count the rows that an UPDATE matched, as SQLite does, not only those that it changed.
        flags: 'FOUND_ROWS',
        ...(socketPath && { socketPath }),
        ...(tls && { ssl: { verifyIdentity: true } }),
      },
    },
    hasOneWriter: false,
    insertOrIgnore: 'INSERT IGNORE',
    joinInOrder: 'STRAIGHT_JOIN',
    select: query,
    execute: async (connection, statement) => (await query<ResultSetHeader>(connection, statement)).affectedRows,
    readyToSend: (connection, { text, values }) => ({
      text: (connection as Connection).format(text, values),
      values: [],
    }),
    writeTime: (time) => time.toISOString().replace('T', ' ').replace('Z', ''),
    readJson: (selected) => JSON.parse(JSON.stringify(selected)),
    addOnConflict: (_keyColumns, column) => `ON DUPLICATE KEY UPDATE ${column} = ${column} + VALUES(${column})`,
    forceIndex: (index) => `FORCE INDEX (${index})`,
    forcePrimaryKey: () => 'FORCE INDEX (PRIMARY)',
    createTextIndex: (table) =>
      `CREATE TABLE IF NOT EXISTS ${table} (rowid BIGINT PRIMARY KEY, terms MEDIUMTEXT NOT NULL, FULLTEXT (terms))
       ENGINE=InnoDB DEFAULT CHARSET=ascii`,
    matchText: (table, wanted, unwanted) => ({
      text: `SELECT rowid FROM ${table} WHERE MATCH (terms) AGAINST (? IN BOOLEAN MODE)`,
      values: [
        [...wanted.map((terms) => `+"${terms.join(' ')}"`), ...unwanted.map((terms) => `-"${terms.join(' ')}"`)].join(
          ' ',
        ),
      ],
    }),
    // That takes rebuilding the tables and expiring the binary log, which is for the server's administrator.
    purge: () => [],
    lockSchema,
    close: () => {},
  };
}
