import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from './database.ts';
import { chunksOf, type Sql } from './sql.ts';

const LARGEST_GROUP = 200;

type Key = string | number;
type Row = Record<string, unknown>;

interface Group {
  keys: Set<Key>;
  rows: Promise<Row[]>;
}

export interface GroupedRead {
  /** Reads with the same name must be the same but for their keys. */
  name: string;
  /** The selected column that holds a row's key. Without one, every reader gets every row. */
  keyColumn?: string;
  statementFor(keys: Key[]): Sql;
}

const gathering = new WeakMap<Database, Map<string, Group>>();

function join(db: Database, { name, statementFor }: GroupedRead): Group {
  const groups = gathering.get(db) ?? new Map<string, Group>();
  gathering.set(db, groups);
  const open = groups.get(name);
  if (open) return open;
  const keys = new Set<Key>();
  const rows = nextTurn().then(async () => {
    groups.delete(name);
    return (await Promise.all(chunksOf(keys, LARGEST_GROUP).map((some) => db.select<Row>(statementFor(some))))).flat();
  });
  const group = { keys, rows };
  groups.set(name, group);
  return group;
}

/**
 * Lets requests that arrive together look up their sessions, or users, in one statement. Nothing is remembered:
 * the statement starts after each of them has asked, so it sees all that was committed before.
 * Readers may be given the same objects, and must not change them.
 */
export async function readInGroup<Selected>(db: Database, read: GroupedRead, key: Key = ''): Promise<Selected[]> {
  if (db.isInTransaction) return db.select(read.statementFor([key]));
  const group = join(db, read);
  group.keys.add(key);
  const { keyColumn } = read;
  return (await group.rows).filter((row) => !keyColumn || String(row[keyColumn]) === String(key)) as Selected[];
}
