// Finds an address in the rows of any table, by the table's shape alone.
import type { Database } from '#platform/db/database.ts';
import { allOf, anyOf, type Sql, sql } from '#platform/db/sql.ts';
import type { TableShape } from '#platform/db/whole/engine.ts';
import { type AnyRow, isRow, named, pagesOf, updateRow } from '#platform/db/whole/rows.ts';
import { ERASED, redact, redactText } from './redact.ts';

const ROWS_PER_STEP = 500;
/** A row is about the person, and goes, when one of these is their address. Elsewhere they are only mentioned. */
const SUBJECTS = ['email', 'recipient', 'login', 'subject', 'query'];
const OWNERS = ['organisation_id', 'finding_id', 'incident_id'];

export interface Mention {
  database: Database;
  table: TableShape;
  row: AnyRow;
  /** Undefined when the whole row goes. */
  changes?: AnyRow;
}

const asText = (column: string): Sql => sql`CAST(${named(column)} AS CHAR)`;

/** Pieces that every spelling of the address has. They spare reading the rows that cannot hold it. */
function piecesOf(email: string): string[] {
  const words = email.replace(/xn--[^.]*/g, '').match(/[a-z\d]+/g) ?? [];
  return words.toSorted((a, b) => b.length - a.length).slice(0, 3);
}

function changesTo(row: AnyRow, columns: TableShape['columns'], email: string): AnyRow {
  const isErased = (each: string): boolean => each === email;
  const changes: AnyRow = {};
  for (const { name, kind } of columns) {
    const stored = row[name];
    if (typeof stored !== 'string') continue;
    const was = kind === 'json' ? JSON.parse(stored) : stored;
    const is = kind === 'json' ? redact(was, isErased, ['excerpt']) : redactText(stored, isErased);
    if (is !== was) changes[name] = kind === 'json' ? JSON.stringify(is) : is;
  }
  return changes;
}

export async function findMentions(database: Database, table: TableShape, email: string): Promise<Mention[]> {
  const texts = table.columns.filter(
    ({ name, kind }) => (kind === 'text' || kind === 'json') && !table.key.includes(name),
  );
  const owners = table.columns.filter(({ name }) => OWNERS.includes(name));
  const mayHold = (column: string): Sql =>
    allOf(piecesOf(email).map((piece) => sql`LOWER(${asText(column)}) LIKE ${`%${piece}%`}`));
  const reading = {
    columns: [
      ...owners.map(({ name }) => named(name)),
      ...texts.map(({ name }) => sql`${asText(name)} AS ${named(name)}`),
    ],
    where: anyOf(texts.map(({ name }) => mayHold(name))),
    size: ROWS_PER_STEP,
  };

  const mentions: Mention[] = [];
  for await (const rows of pagesOf(database, table, reading)) {
    for (const row of rows) {
      const changes = changesTo(row, texts, email);
      if (Object.keys(changes).length === 0) continue;
      // Where they signed in from is theirs too.
      if (changes.actor && row.ip) changes.ip = null;
      // No two sources may have the same name.
      if (table.name === 'datasets' && changes.name) changes.name = `${changes.name} ${row.id}`;
      const isSubject = SUBJECTS.some((column) => changes[column] === ERASED);
      mentions.push({ database, table, row, changes: isSubject ? undefined : changes });
    }
  }
  return mentions;
}

/** Resolves to false if someone has changed the row since it was read, and it is left for another look. */
export async function eraseMention({ database, table, row, changes }: Mention): Promise<boolean> {
  if (!changes) {
    await database.execute(sql`DELETE FROM ${named(table.name)} WHERE ${isRow(table, row)}`);
    return true;
  }
  const texts = Object.keys(changes).filter((column) => typeof row[column] === 'string');
  const isUnchanged = allOf(texts.map((column) => sql`${asText(column)} = ${row[column] ?? null}`));
  return updateRow(database, table, row, changes, isUnchanged);
}
