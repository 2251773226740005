import type { Database } from '#platform/db/database.ts';
import { allOf, anyOf, join, type Sql, sql } from '#platform/db/sql.ts';
import { type Phrases, phrasesOf } from '#platform/db/text-index.ts';
import type { TextQuery } from '#shared/catalog/text-query.ts';
import type { HostRange } from '../intel/host-keys.ts';
import type { IndexType } from '../intel/index-keys.ts';
import { recordText, withIndicator } from '../intel/record-reader.ts';

/** Which records a query means, in a form that the database and OpenSearch can each be asked for. */
export type RecordFilter =
  | { phrases: Phrases }
  /** `listedIn` selects the only values that count. */
  | { type: IndexType; range: HostRange; listedIn?: Sql }
  | { all: RecordFilter[] }
  | { any: RecordFilter[] };

type Leaf = Exclude<RecordFilter, { all: unknown } | { any: unknown }>;

export const having = (type: IndexType, range: HostRange): RecordFilter => ({ type, range });

/** Undefined when no word is wanted. */
export function saying(query: TextQuery): RecordFilter | undefined {
  const phrases = phrasesOf(query);
  return phrases && { phrases };
}

export function leavesOf(filter: RecordFilter): Leaf[] {
  if ('all' in filter) return filter.all.flatMap(leavesOf);
  return 'any' in filter ? filter.any.flatMap(leavesOf) : [filter];
}

/** One union, because the engines read a whole table for an OR of subqueries. */
export function among(...selections: Sql[]): Sql {
  const ids = join(selections, ' UNION ');
  return selections.length === 1 ? sql`id IN (${ids})` : sql`id IN (SELECT * FROM (${ids}) AS ids)`;
}

export function selectionOf(corpus: Database, leaf: Leaf): Sql {
  if ('phrases' in leaf) return recordText(corpus).having(leaf.phrases);
  const selection = withIndicator(leaf.type, leaf.range);
  return leaf.listedIn ? sql`${selection} AND value IN (${leaf.listedIn})` : selection;
}

function isUnion(filter: RecordFilter): boolean {
  return 'any' in filter ? filter.any.every(isUnion) : !('all' in filter);
}

/** As a condition on `records`. */
export function conditionOf(corpus: Database, filter: RecordFilter): Sql {
  if ('all' in filter) return allOf(filter.all.map((part) => conditionOf(corpus, part)));
  if ('any' in filter && !isUnion(filter)) return anyOf(filter.any.map((part) => conditionOf(corpus, part)));
  return among(...leavesOf(filter).map((leaf) => selectionOf(corpus, leaf)));
}
