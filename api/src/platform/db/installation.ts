import type { Database } from './database.ts';
import { type GroupedRead, readInGroup } from './group-read.ts';
import { sql } from './sql.ts';

// Single values that belong to the installation as a whole.

const valuesByName: GroupedRead = {
  name: 'installation values',
  keyColumn: 'name',
  statementFor: (names) => sql`SELECT name, value FROM installation WHERE name IN (${names})`,
};

export async function readInstallationValue(db: Database, name: string): Promise<string | undefined> {
  const [row] = await readInGroup<{ value: string }>(db, valuesByName, name);
  return row?.value;
}

export async function writeInstallationValue(db: Database, name: string, value: string): Promise<void> {
  const update = (): Promise<number> => db.execute(sql`UPDATE installation SET value = ${value} WHERE name = ${name}`);
  // The update first: on MySQL an ignored insert takes a shared lock, and two of those deadlock the updates after them.
  if (!(await update()) && !(await db.insertNew('installation', ['name', 'value'], [[name, value]]))) await update();
}

export async function isSwitchedOn(db: Database, name: 'maintenance' | 'signUp'): Promise<boolean> {
  return (await readInstallationValue(db, name)) === 'true';
}

/** Stores `value` unless there is one already, and returns whichever stands. */
export async function keepFirstInstallationValue(
  db: Database,
  name: string,
  value: string,
): Promise<string | undefined> {
  const stored = await readInstallationValue(db, name);
  if (stored !== undefined) return stored;
  await db.insertNew('installation', ['name', 'value'], [[name, value]]);
  return readInstallationValue(db, name);
}

/** Removes the value if it is the expected one. Of several callers, one gets true. */
export async function takeInstallationValue(db: Database, name: string, expected: string): Promise<boolean> {
  return (await db.execute(sql`DELETE FROM installation WHERE name = ${name} AND value = ${expected}`)) === 1;
}

/** Replaces the value if it is the expected one. Of several callers, one gets true. */
export async function replaceInstallationValue(
  db: Database,
  name: string,
  expected: string,
  value: string,
): Promise<boolean> {
  return (
    (await db.execute(sql`UPDATE installation SET value = ${value} WHERE name = ${name} AND value = ${expected}`)) === 1
  );
}
