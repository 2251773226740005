import type { Request } from 'express';
import { z } from 'zod';
import { type Refusal, refuse } from '#core/refusal.ts';
import { ALWAYS, allOf, anyOf, raw, type Sql, sql } from '#platform/db/sql.ts';

const MOST_PER_PAGE = 1000;
const MOST_VALUES = 200;
const timestamp = z.iso.datetime({ offset: true });

export interface Query {
  /** Selects entries of a journal, in order. */
  selection: Sql;
  limit: number;
}

const badParameter = (name: string): Refusal => refuse(400, 'taxii_bad_parameter', { name });

/** As the standard writes it, to the microsecond. */
export function dateAddedOf(position: number): string {
  return new Date(Math.floor(position / 1000))
    .toISOString()
    .replace('Z', `${String(position % 1000).padStart(3, '0')}Z`);
}

function microsecondsOf(name: string, typed: string): number {
  // A plus that was not escaped arrives as a space.
  const text = typed.replace(/ (?=\d\d:\d\d$)/, '+');
  if (!timestamp.safeParse(text).success) throw badParameter(name);
  const fraction = /\.(\d+)/.exec(text)?.[1] ?? '';
  return Date.parse(text.replace(/\.\d+/, '')) * 1000 + Number(fraction.padEnd(6, '0').slice(0, 6));
}

function versionCondition(versions: string[]): Sql {
  // Only the latest version is kept, so it is also the first, and all.
  const named = versions.filter((version) => !['last', 'first', 'all'].includes(version));
  const starts = named.map((version) => microsecondsOf('match[version]', version));
  if (named.length < versions.length) return ALWAYS;
  const exact = starts.filter((start) => start % 1000 === 0);
  return anyOf(exact.map((start) => sql`position BETWEEN ${start} AND ${start + 999}`));
}

/** By STIX type, the condition that selects a journal's entries of it. */
type Types = Map<string, Sql>;

export function idCondition(types: Types, ids: string[]): Sql {
  const uuidsOf = (type: string): string[] =>
    ids.filter((id) => id.startsWith(`${type}--`)).map((id) => id.slice(type.length + 2));
  return anyOf([...types].map(([type, isOfType]) => sql`(uuid IN (${uuidsOf(type)}) AND ${isOfType})`));
}

/** A filter that the standard does not define is ignored, as it asks. */
export function readQuery({ query, params }: Request, types: Types): Query {
  function one(name: string): string | undefined {
    const value = query[name];
    if (value !== undefined && typeof value !== 'string') throw badParameter(name);
    return value || undefined;
  }
  function count(name: string): number | undefined {
    const text = one(name);
    if (text !== undefined && !/^[1-9]\d{0,15}$/.test(text)) throw badParameter(name);
    return text === undefined ? undefined : Number(text);
  }
  function matching(field: string, conditionOf: (values: string[]) => Sql): Sql[] {
    const values = one(`match[${field}]`)?.split(',');
    if (values && values.length > MOST_VALUES) throw badParameter(`match[${field}]`);
    return values ? [conditionOf(values)] : [];
  }

  const addedAfter = one('added_after');
  const after = Math.max(count('next') ?? 0, addedAfter ? microsecondsOf('added_after', addedAfter) : 0);
  const named = [
    ...matching('id', (ids) => idCondition(types, ids)),
    ...(params.id === undefined ? [] : [idCondition(types, [String(params.id)])]),
  ];
  // With ids, the sum keeps the engine from walking the whole journal for the sake of its order.
  const position = raw(named.length > 0 ? 'position + 0' : 'position');
  const condition = allOf([
    sql`${position} > ${after}`,
    ...named,
    ...matching('type', (names) => anyOf(names.flatMap((name) => types.get(name) ?? []))),
    ...matching('spec_version', (versions) => (versions.includes('2.1') ? ALWAYS : anyOf([]))),
    ...matching('version', versionCondition),
  ]);
  return {
    selection: sql`${condition} ORDER BY ${position}`,
    limit: Math.min(count('limit') ?? MOST_PER_PAGE, MOST_PER_PAGE),
  };
}
