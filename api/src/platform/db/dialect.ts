import type { Options } from 'sequelize';

export type SqlValue = string | number | Uint8Array | null;

/** Text with `?` placeholders, and their values in order. */
export interface Sql {
  text: string;
  values: SqlValue[];
}

/** All that differs between the database engines. */
export interface Dialect {
  sequelizeOptions: Options;
  /** Whether writes wait for each other, and are therefore best queued in the process. */
  hasOneWriter: boolean;
  insertOrIgnore: string;
  /** Joins tables in the order in which they are written. */
  joinInOrder: string;
  select<Row>(connection: object, statement: Sql): Promise<Row[]>;
  /** Resolves to the number of rows affected. */
  execute(connection: object, statement: Sql): Promise<number>;
  /** Does now whatever work sending the statement would take. */
  readyToSend(connection: object, statement: Sql): Sql;
  /** As Sequelize stores it. */
  writeTime(time: Date): string;
  /** A new copy of a JSON column's value, from what `select` gave. */
  readJson(selected: unknown): unknown;
  addOnConflict(keyColumns: string[], column: string): string;
  forceIndex(index: string): string;
  /** Of a table whose key has several columns. */
  forcePrimaryKey(table: string): string;
  createTextIndex(table: string): string;
  /** Selects the `rowid` of each entry that has all of the wanted phrases and none of the others. */
  matchText(table: string, wanted: string[][], unwanted: string[][]): Sql;
  /** Statements, each run outside a transaction, that clear the files of what was deleted. */
  purge(textIndex: string): string[];
  /** Keeps other processes from migrating while `work` runs in a transaction on this connection. */
  lockSchema(connection: object, work: () => Promise<void>): Promise<void>;
  close(): void;
}
