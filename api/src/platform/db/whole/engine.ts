// Work on the databases as a whole: copying them, and keeping other processes out meanwhile.
import type { Sql, SqlValue } from '../dialect.ts';

export type ColumnKind = 'number' | 'text' | 'json' | 'time' | 'bytes';

export interface TableShape {
  name: string;
  columns: { name: string; kind: ColumnKind }[];
  /** The columns of its primary key. */
  key: string[];
}

/** Rows are alike on every engine: JSON is text, and a time is `YYYY-MM-DD HH:MM:SS.mmm` in UTC. */
export type Rows = SqlValue[][];

/** One moment of every table, however long reading it takes. */
export interface Snapshot extends AsyncDisposable {
  tables: TableShape[];
  /** The highest id ever given, which may be that of a deleted row. */
  lastIdOf(table: string): Promise<number>;
  rowsOf(table: TableShape): AsyncIterable<SqlValue[]> | Iterable<SqlValue[]>;
}

/** Writes tables in any order, with no regard for foreign keys. */
export interface Loader extends AsyncDisposable {
  drop(table: string): Promise<void>;
  clear(table: TableShape): Promise<void>;
  insert(table: TableShape, rows: Rows): Promise<void>;
  setLastId(table: string, id: number): Promise<void>;
}

export type Select = <Row>(statement: Sql) => Promise<Row[]>;

export interface Engine {
  name: 'SQLite' | 'MySQL';
  /** Of both databases. A text index is a table of `rowid` and `terms`. */
  describe(): Promise<TableShape[]>;
  snapshot(): Promise<Snapshot>;
  loader(): Promise<Loader>;
  /**
   * Counts this process among the installation's users, until the result is disposed or the process dies. Where that
   * can lapse, as with a lost connection, `recheck` runs before anything else is read or written.
   */
  join(recheck: (select: Select) => Promise<void>): Promise<Disposable>;
  /** Keeps everyone else from joining. Resolves to undefined while there is another user. */
  standAlone(): Promise<AsyncDisposable | undefined>;
  /** What is wrong with the files or the server, in words for the operator. */
  faults(isThorough: boolean): Promise<string[]>;
  /** Clears the write-ahead logs of what was deleted, where that is Ronda's to do. False while someone needs them. */
  purgeLogs(): Promise<boolean>;
}

export const CLOSED_FOR_UPKEEP = 'a restore or a key rotation is running; try again when it has ended';

export function kindOfType(declared: string): ColumnKind {
  if (/json/i.test(declared)) return 'json';
  if (/datetime/i.test(declared)) return 'time';
  if (/blob|binary/i.test(declared)) return 'bytes';
  return /char|text/i.test(declared) ? 'text' : 'number';
}
