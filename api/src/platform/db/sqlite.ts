import { Transaction } from 'sequelize';
import type { Dialect, Sql } from './dialect.ts';
import { createSqliteModule, type SqliteConnection, type SqliteHandle } from './sqlite-driver.ts';

const handleOf = (connection: object): Promise<SqliteHandle> => (connection as SqliteConnection).handle;
const quoted = (terms: string[]): string => `"${terms.join(' ')}"`;

export function sqliteDialect(file: string, cacheMegabytes: number, pageKilobytes = 4): Dialect {
  const { module, closeAll } = createSqliteModule({ cacheMegabytes, pageKilobytes });
  return {
    sequelizeOptions: {
      dialect: 'sqlite',
      dialectModule: module,
      storage: file,
      // The driver enforces them. Sequelize would say so again in each transaction, which discards prepared statements.
      ...{ foreignKeys: false },
      // A deferred transaction fails at once when it comes to write after another has.
      transactionType: Transaction.TYPES.IMMEDIATE,
    },
    hasOneWriter: true,
    insertOrIgnore: 'INSERT OR IGNORE',
    joinInOrder: 'CROSS JOIN',
    select: async <Row>(connection: object, { text, values }: Sql) =>
      (await handleOf(connection)).use(text, (statement) => statement.all(...values) as Row[]),
    execute: async (connection, { text, values }) =>
      (await handleOf(connection)).use(text, (statement) => Number(statement.run(...values).changes)),
    readyToSend: (_connection, statement) => statement,
    writeTime: (time) => time.toISOString().replace('T', ' ').replace('Z', ' +00:00'),
    readJson: (selected) => (typeof selected === 'string' ? JSON.parse(selected) : selected),
    addOnConflict: (keyColumns, column) =>
      `ON CONFLICT (${keyColumns.join(', ')}) DO UPDATE SET ${column} = ${column} + excluded.${column}`,
    forceIndex: (index) => `INDEXED BY ${index}`,
    forcePrimaryKey: (table) => `INDEXED BY sqlite_autoindex_${table}_1`,
    createTextIndex: (table) =>
      `CREATE VIRTUAL TABLE IF NOT EXISTS ${table} USING fts5(terms, content='', contentless_delete=1, tokenize='ascii')`,
    matchText: (table, wanted, unwanted) => ({
      text: `SELECT rowid FROM ${table} WHERE ${table} MATCH ?`,
      values: [[`(${wanted.map(quoted).join(' AND ')})`, ...unwanted.map(quoted)].join(' NOT ')],
    }),
    purge: (table) => [`INSERT INTO ${table} (${table}) VALUES ('optimize')`, 'PRAGMA wal_checkpoint(TRUNCATE)'],
    lockSchema: (_connection, work) => work(),
    close: closeAll,
  };
}
