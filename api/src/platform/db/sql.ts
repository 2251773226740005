import type { Sql, SqlValue } from './dialect.ts';

export type { Sql, SqlValue };

type Part = Sql | SqlValue | SqlValue[];

/** Builds a statement in which every value is a parameter. An array becomes a list for `IN (…)`. */
export function sql(strings: TemplateStringsArray, ...parts: Part[]): Sql {
  const statement: Sql = { text: strings[0] ?? '', values: [] };
  for (const [index, part] of parts.entries()) append(statement, toFragment(part), strings[index + 1] ?? '');
  return statement;
}

function append(statement: Sql, { text, values }: Sql, after: string): void {
  statement.text += text + after;
  for (const value of values) statement.values.push(value);
}

function toFragment(part: Part): Sql {
  if (Array.isArray(part)) return { text: part.map(() => '?').join(',') || 'NULL', values: part };
  if (part !== null && typeof part === 'object' && 'text' in part) return part;
  return { text: '?', values: [part] };
}

/** For names and keywords written in the source, never for input. */
export function raw(text: string): Sql {
  return { text, values: [] };
}

export function join(fragments: Sql[], separator: string): Sql {
  const statement = raw('');
  for (const [index, fragment] of fragments.entries())
    append(statement, fragment, index < fragments.length - 1 ? separator : '');
  return statement;
}

/** Written out, because SQLite compiles a statement again whenever a limit is bound to it. */
export const limitTo = (count: number): Sql => raw(`LIMIT ${Math.trunc(count)}`);

export const ALWAYS = raw('1 = 1');

export function anyOf(conditions: Sql[]): Sql {
  return conditions.length === 0 ? raw('1 = 0') : sql`(${join(conditions, ' OR ')})`;
}

export function* chunksOf<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** For `LOWER(column) LIKE … ESCAPE '!'`: matches what contains the text, in which nothing is a wildcard. */
export const containing = (text: string): string => `%${text.toLowerCase().replace(/[!%_]/g, '!$&')}%`;

export const allOf = (conditions: Sql[]): Sql =>
  conditions.length === 0 ? ALWAYS : sql`(${join(conditions, ' AND ')})`;
