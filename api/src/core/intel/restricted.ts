import type { Database } from '#platform/db/database.ts';
import { datasets } from './datasets.ts';

export interface Audience {
  /** The answer leaves Ronda, so what may not be passed on is left out of it. */
  isPassedOn?: boolean;
}

/** Whatever an API key is told has left Ronda. */
export const audienceOf = ({ apiKey }: { apiKey?: object }): Audience => ({ isPassedOn: Boolean(apiKey) });

export function shownTo<Item extends { isRestricted: boolean }>({ isPassedOn }: Audience, items: Item[]): Item[] {
  return isPassedOn ? items.filter(({ isRestricted }) => !isRestricted) : items;
}

export async function restrictedDatasetIds(corpus: Database): Promise<number[]> {
  const restricted = await datasets(corpus).findAll({ where: { isRestricted: true }, attributes: ['id'], raw: true });
  return restricted.map(({ id }) => id);
}
