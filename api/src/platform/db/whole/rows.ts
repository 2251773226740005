// Reading and changing the rows of a table that is known only by its shape.
import type { Database } from '../database.ts';
import { ALWAYS, allOf, join, raw, type Sql, type SqlValue, sql } from '../sql.ts';
import type { TableShape } from './engine.ts';

export type AnyRow = Record<string, SqlValue>;
type Keyed = Pick<TableShape, 'name' | 'key'>;

/** Both engines take this quoting. */
export const named = (name: string): Sql => raw(`\`${name.replaceAll('`', '``')}\``);

export const isRow = ({ key }: Keyed, row: AnyRow): Sql =>
  allOf(key.map((column) => sql`${named(column)} = ${row[column] ?? null}`));

/** In the order of the primary key, whose columns each row has beside those that are asked for. */
export async function* pagesOf<Row = AnyRow>(
  database: Database,
  table: Keyed,
  { columns, where = ALWAYS, size }: { columns: Sql[]; where?: Sql; size: number },
): AsyncGenerator<(Row & AnyRow)[]> {
  const key = join(table.key.map(named), ', ');
  for (let after = ALWAYS; ; ) {
    const rows = await database.select<Row & AnyRow>(sql`
      SELECT ${join([key, ...columns], ', ')} FROM ${named(table.name)}
      WHERE ${after} AND ${where} ORDER BY ${key} LIMIT ${size}`);
    const last = rows.at(-1);
    if (!last) return;
    after = sql`(${key}) > (${table.key.map((column) => last[column] ?? null)})`;
    yield rows;
  }
}

/** Resolves to whether the row was there, and as `condition` says. */
export async function updateRow(
  database: Database,
  table: Keyed,
  row: AnyRow,
  changes: AnyRow,
  condition = ALWAYS,
): Promise<boolean> {
  const settings = Object.entries(changes).map(([column, value]) => sql`${named(column)} = ${value}`);
  const where = sql`${isRow(table, row)} AND ${condition}`;
  return (await database.execute(sql`UPDATE ${named(table.name)} SET ${join(settings, ', ')} WHERE ${where}`)) > 0;
}
