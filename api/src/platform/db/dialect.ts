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
  select<Row>(connection: object, statement: Sql): Promise<Row[]>;
  /** Resolves to the number of rows affected. */
  execute(connection: object, statement: Sql): Promise<number>;
  addOnConflict(keyColumns: string[], column: string): string;
  forceIndex(index: string): string;
  createTextIndex(table: string): string;
  /** Selects the `rowid` of each entry that has all of the wanted phrases and none of the others. */
  matchText(table: string, wanted: string[][], unwanted: string[][]): Sql;
  /** Keeps other processes from migrating while `work` runs in a transaction on this connection. */
  lockSchema(connection: object, work: () => Promise<void>): Promise<void>;
  close(): void;
}
