// Some data may not be passed on: by its source's terms, or by a report's own marking, as under TLP.
import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { type Dataset, datasets } from './datasets.ts';

export interface Audience {
  /** The answer leaves Ronda, so what may not be passed on is left out of it. */
  isPassedOn?: boolean;
}

/** The readers of an export, a report, a webhook or a feed. */
export const OUTSIDE: Audience = { isPassedOn: true };

/** Whatever an API key is told has left Ronda. */
export const audienceOf = ({ apiKey }: { apiKey?: object }): Audience => ({ isPassedOn: Boolean(apiKey) });

type Report = [{ data: { isRestricted?: boolean } }, Dataset];

export const isRestricted = ([{ data }, dataset]: Report): boolean =>
  dataset.isRestricted || Boolean(data.isRestricted);

export function shownTo<Item extends { isRestricted?: boolean }>({ isPassedOn }: Audience, items: Item[]): Item[] {
  return isPassedOn ? items.filter((item) => !item.isRestricted) : items;
}

export function reportsShownTo<Each extends Report>({ isPassedOn }: Audience, reports: Each[]): Each[] {
  return isPassedOn ? reports.filter((report) => !isRestricted(report)) : reports;
}

export async function datasetsHiddenFrom(corpus: Database, { isPassedOn }: Audience): Promise<number[]> {
  if (!isPassedOn) return [];
  const restricted = await datasets(corpus).findAll({ where: { isRestricted: true }, attributes: ['id'], raw: true });
  return restricted.map(({ id }) => id);
}

/** A condition on any table that has a `datasetId`. */
export async function rowsShownTo(
  corpus: Database,
  audience: Audience,
): Promise<{ datasetId?: { [Op.notIn]: number[] } }> {
  const hidden = await datasetsHiddenFrom(corpus, audience);
  return hidden.length > 0 ? { datasetId: { [Op.notIn]: hidden } } : {};
}
