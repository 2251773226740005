import type { Member } from '#core/access/member.ts';
import { matching } from '#core/findings/filter.ts';
import { type FindingFields, findings } from '#core/findings/findings.ts';
import { type Life, loadLives, wasOpenAt } from '#core/findings/lives.ts';
import type { Context } from '#platform/context.ts';
import { findingStatuses, severities } from '#shared/catalog/findings.ts';
import { closedStatuses } from '#shared/catalog/reports.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';
import type { BySeverity, Period, ReportFigures } from '#shared/contract/reports.ts';
import { isWithin, periodBefore, type Span, spanOf, stepsOf } from '../periods.ts';
import { resolutionOf } from './resolution.ts';

/** A key's figures are those of its own inbox, which lacks what may not be passed on. */
export type Reader = Pick<Member, 'organisation' | 'apiKey'>;

type Tally = Pick<FindingFields, 'kind' | 'severity' | 'status'> & { count: number };
type FindingFigures = Omit<
  ReportFigures,
  'period' | 'isUnfinished' | 'incidents' | 'suppliers' | 'assets' | 'coverage'
>;

export const recordOf = <Key extends string, Value>(
  keys: readonly Key[],
  value: (key: Key) => Value,
): Record<Key, Value> => Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<Key, Value>;

const totalOf = (rows: { count?: number }[]): number => rows.reduce((sum, { count = 1 }) => sum + count, 0);

const bySeverityOf = (rows: { severity: string; count?: number }[]): BySeverity =>
  recordOf(severities, (severity) => totalOf(rows.filter((row) => row.severity === severity)));

const closedIn = (lives: Life[], span: Span): Life[] =>
  lives.filter(({ closedAt }) => closedAt && isWithin(closedAt, span));

const openAt = (lives: Life[], time: Date): number => lives.filter((life) => wasOpenAt(life, time)).length;

function trendOf(lives: Life[], period: Period, zone: string): ReportFigures['trend'] {
  const { step, parts } = stepsOf(period);
  const points = parts.map((part) => {
    const span = spanOf(part, zone);
    const found = bySeverityOf(lives.filter(({ createdAt }) => isWithin(createdAt, span)));
    return { ...part, found, closed: closedIn(lives, span).length, open: openAt(lives, span.end) };
  });
  return { step, points };
}

/** Whatever the inbox can list is counted under the inbox's own conditions. */
export async function countFindings(context: Context, reader: Reader, period: Period): Promise<FindingFigures> {
  const [{ db }, { organisation }] = [context, reader];
  const tally = async (filter: FindingFilter): Promise<Tally[]> => {
    const where = await matching(context, reader, filter);
    return (await findings(db).count({ where, group: ['kind', 'severity', 'status'] })) as unknown as Tally[];
  };
  const zone = organisation.timeZone;
  const before = periodBefore(period);
  const [span, spanBefore] = [spanOf(period, zone), spanOf(before, zone)];

  const [found, foundBefore, open] = [await tally(period), await tally(before), await tally({ status: 'open' })];
  const unassigned = bySeverityOf(await tally({ status: 'open', assignee: 'nobody' }));
  const lives = await loadLives(db, await matching(context, reader, {}), spanBefore.start);
  const closed = closedIn(lives, span);

  return {
    hasSamples: lives.some(({ isSample }) => isSample),
    found: {
      total: totalOf(found),
      historical: totalOf(await tally({ ...period, timing: 'historical' })),
      bySeverity: bySeverityOf(found),
      byStatus: recordOf(findingStatuses, (status) => totalOf(found.filter((row) => row.status === status))),
      byKind: [...Map.groupBy(found, ({ kind }) => kind)]
        .map(([kind, rows]) => ({ kind, total: totalOf(rows), bySeverity: bySeverityOf(rows) }))
        .sort((a, b) => b.total - a.total || a.kind.localeCompare(b.kind)),
    },
    closed: recordOf(closedStatuses, (status) => closed.filter((life) => life.status === status).length),
    resolution: {
      ...resolutionOf(closed),
      bySeverity: recordOf(severities, (severity) => resolutionOf(closed.filter((life) => life.severity === severity))),
    },
    openAtStart: openAt(lives, spanBefore.end),
    openAtEnd: openAt(lives, span.end),
    now: {
      open: totalOf(open),
      bySeverity: bySeverityOf(open),
      overdue: totalOf(await tally({ timing: 'overdue' })),
      unassignedUrgent: unassigned.critical + unassigned.high,
    },
    previous:
      organisation.createdAt > spanBefore.start
        ? null
        : {
            period: before,
            found: totalOf(foundBefore),
            bySeverity: bySeverityOf(foundBefore),
            resolution: resolutionOf(closedIn(lives, spanBefore)),
          },
    trend: trendOf(lives, period, zone),
  };
}
