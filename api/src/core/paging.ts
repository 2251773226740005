import { type Model, type ModelStatic, Op, type WhereOptions } from 'sequelize';
import type { Translate } from '#shared/catalog/locales.ts';
import { invalidField, refuse } from './refusal.ts';

export interface Page<Item> {
  items: Item[];
  total: number;
  nextCursor: string | null;
}

export interface PageRequest {
  cursor?: string | null;
  limit: number;
}

/** A cursor is the sort keys of the last row shown, so rows that arrive meanwhile cause no gap or repeat. */
export function readCursor(
  cursor: string | null | undefined,
  keyCount: number,
  order: 'ASC' | 'DESC' = 'DESC',
): number[] {
  if (!cursor) return Array(keyCount).fill(order === 'DESC' ? Number.MAX_SAFE_INTEGER : Number.MIN_SAFE_INTEGER);
  const keys = cursor.split('_');
  if (keys.length !== keyCount || !keys.every((key) => /^-?\d{1,15}$/.test(key))) {
    throw invalidField('cursor', 'validation.invalidFormat');
  }
  return keys.map(Number);
}

/** `rows` holds one more than the limit when there is another page. */
export function toPage<Item>(rows: Item[], limit: number, total: number, keysOf: (row: Item) => number[]): Page<Item> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, total, nextCursor: last && rows.length > limit ? keysOf(last).join('_') : null };
}

/** For a list that is bounded, and so comes whole. */
export const wholeList = <Item>(items: Item[]): Page<Item> => ({ items, total: items.length, nextCursor: null });

export async function newestFirst<Instance extends Model & { id: number }>(
  model: ModelStatic<Instance>,
  where: WhereOptions,
  { cursor, limit }: PageRequest,
): Promise<Page<Instance>> {
  const [before] = readCursor(cursor, 1);
  const rows = await model.findAll({
    where: { ...where, id: { [Op.lt]: before } } as WhereOptions,
    order: [['id', 'DESC']],
    limit: limit + 1,
  });
  return toPage(rows, limit, await model.count({ where }), (row) => [row.id]);
}

export const MAX_EXPORTED = 10_000;

/** An export is whole or refused; it is never cut short in silence. */
export async function allForExport<Instance extends Model & { id: number }>(
  model: ModelStatic<Instance>,
  where: WhereOptions,
): Promise<Instance[]> {
  const { items, nextCursor } = await newestFirst(model, where, { limit: MAX_EXPORTED });
  if (nextCursor) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
  return items;
}

/** The last row of an export that holds less than was asked for, or no row when it holds all. */
export const leftOutRows = (count: number, t: Translate): string[][] =>
  count > 0 ? [[t('search.leftOut', { count })]] : [];
