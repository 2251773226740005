import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { closedStatuses } from '#shared/catalog/reports.ts';
import { findingEvents } from './events.ts';
import { type FindingCondition, type FindingFields, findings } from './findings.ts';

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
