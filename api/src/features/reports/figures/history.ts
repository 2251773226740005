import { Op } from 'sequelize';
import { findingEvents } from '#core/findings/events.ts';
import { type FindingCondition, type FindingFields, findings } from '#core/findings/findings.ts';
import type { Database } from '#platform/db/database.ts';
import { HOUR } from '#platform/time.ts';
import { closedStatuses } from '#shared/catalog/reports.ts';
import type { Resolution } from '#shared/contract/reports.ts';

/** When a finding was found, and each time that it was closed or opened, oldest first. */
export interface Life extends Pick<FindingFields, 'severity' | 'status' | 'createdAt' | 'closedAt' | 'isSample'> {
  turns: { at: Date; isClosing: boolean }[];
}

/** Of the findings under `where`, those that were not closed for good before `since`. */
export async function loadLives(db: Database, where: FindingCondition, since: Date): Promise<Life[]> {
  const { organisationId } = where;
  // Raw rows take a fraction of the memory, but on SQLite their times are text.
  const rows = await findings(db).findAll({
    where: { organisationId, [Op.and]: [where, { [Op.or]: [{ closedAt: null }, { closedAt: { [Op.gte]: since } }] }] },
    attributes: ['id', 'severity', 'status', 'createdAt', 'closedAt', 'isSample'],
    raw: true,
  });
  const events = await findingEvents(db).findAll({
    where: { organisationId, type: ['status', 'reopened', 'fixed'] },
    attributes: ['findingId', 'type', 'value', 'createdAt'],
    order: ['id'],
    raw: true,
  });
  const byFinding = Map.groupBy(events, ({ findingId }) => findingId);
  return rows.map(({ id, createdAt, closedAt, ...rest }) => ({
    ...rest,
    createdAt: new Date(createdAt),
    closedAt: closedAt && new Date(closedAt),
    turns: (byFinding.get(id) ?? []).map(({ type, value, createdAt: at }) => ({
      at: new Date(at),
      isClosing: type === 'fixed' || closedStatuses.some((status) => status === value),
    })),
  }));
}

/** `closedAt` is cleared when a finding opens again, so only its history knows of an earlier closing. */
export function wasOpenAt({ createdAt, closedAt, turns }: Life, time: Date): boolean {
  const hadCome = (event: Date): boolean => event.getTime() <= time.getTime();
  if (!hadCome(createdAt) || (closedAt && hadCome(closedAt))) return false;
  return !turns.findLast(({ at }) => hadCome(at))?.isClosing;
}

/** A false positive or an accepted risk was not resolved, so neither counts. */
export function resolutionOf(closed: Life[]): Resolution {
  const hours = closed
    .filter(({ status }) => status === 'resolved')
    .map(({ createdAt, closedAt }) => Math.max(0, Number(closedAt) - Number(createdAt)) / HOUR)
    .sort((a, b) => a - b);
  const [lower, upper] = [hours[(hours.length - 1) >> 1], hours[hours.length >> 1]];
  return {
    count: hours.length,
    medianHours: lower === undefined || upper === undefined ? null : (lower + upper) / 2,
    longestHours: hours.at(-1) ?? null,
  };
}
