import { literal, Op } from 'sequelize';
import { matching } from '#core/findings/filter.ts';
import { type FindingCondition, findings } from '#core/findings/findings.ts';
import { loadLives, wasOpenAt } from '#core/findings/lives.ts';
import { route } from '#http/route.ts';
import { addDays, dayOf, endOfDay, startOfDay } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { openStatuses, type Severity, severities } from '#shared/catalog/findings.ts';
import { OVERVIEW_DAYS } from '#shared/catalog/overview.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';
import { type FindingTrend, getFindingTrend } from '#shared/contract/overview.ts';

type BySeverity = Record<Severity, number>;
type Tally = { severity: Severity; count?: number };

function bySeverity(rows: Tally[]): BySeverity {
  const counts = Object.fromEntries(severities.map((severity) => [severity, 0])) as BySeverity;
  for (const { severity, count = 1 } of rows) counts[severity] += count;
  return counts;
}

export const countBySeverity = async (db: Database, where: FindingCondition): Promise<BySeverity> =>
  bySeverity((await findings(db).count({ where, group: ['severity'] })) as unknown as Tally[]);

/** Each tally has the place of the first of these ends by which its findings had been found. */
async function countByArrival(
  db: Database,
  where: FindingCondition,
  ends: Date[],
): Promise<(Tally & { place: number })[]> {
  // On MySQL, `escape` drops milliseconds, so each day's end is compared as the next one's start.
  const cases = ends.map((end, place) => `WHEN created_at < ${db.sequelize.escape(new Date(+end + 1))} THEN ${place}`);
  const tallies = await findings(db).count({
    where,
    attributes: ['severity', [literal(`CASE ${cases.join(' ')} ELSE ${ends.length} END`), 'place']],
    group: ['severity', 'place'],
  });
  return tallies as unknown as (Tally & { place: number })[];
}

/** Most findings have been open since they were found, and the database counts those. Only the rest are read. */
async function openByDay(db: Database, visible: FindingCondition, zone: string): Promise<FindingTrend['days']> {
  const first = addDays(dayOf(new Date(), zone), 1 - OVERVIEW_DAYS);
  const days = Array.from({ length: OVERVIEW_DAYS }, (_, place) => addDays(first, place));
  const ends = days.map((day) => endOfDay(day, zone));
  const withHistory = literal(
    `(SELECT finding_id FROM finding_events WHERE organisation_id = ${visible.organisationId})`,
  );
  const untouched = await countByArrival(
    db,
    { ...visible, status: openStatuses, id: { [Op.notIn]: withHistory } },
    ends,
  );
  const isTouched = { [Op.or]: [{ closedAt: { [Op.ne]: null } }, { id: { [Op.in]: withHistory } }] };
  const lives = await loadLives(db, { ...visible, [Op.and]: isTouched }, startOfDay(first, zone));
  return ends.map((end, index) => ({
    day: dayOf(end, zone),
    open: bySeverity([
      ...untouched.filter(({ place }) => place <= index),
      ...lives.filter((life) => wasOpenAt(life, end)),
    ]),
  }));
}

export const trendRoute = route(getFindingTrend, async ({ context, member }) => {
  const { db } = context;
  const where = (filter: FindingFilter): Promise<FindingCondition> => matching(context, member, filter);
  return {
    open: await countBySeverity(db, await where({ status: 'open' })),
    overdue: await findings(db).count({ where: await where({ timing: 'overdue' }) }),
    mine: await findings(db).count({ where: await where({ status: 'open', assignee: 'me' }) }),
    days: await openByDay(db, await where({}), member.organisation.timeZone),
  };
});
