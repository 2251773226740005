import { DateTime } from 'luxon';
import { invalidField } from '#core/refusal.ts';
import { addDays, dayOf, endOfDay, startOfDay } from '#platform/days.ts';
import { EARLIEST_REPORTED_DAY, type TrendStep } from '#shared/catalog/reports.ts';
import { dateRangeProblem } from '#shared/contract/fields.ts';
import type { Period } from '#shared/contract/reports.ts';

/** A period's first and last millisecond. */
export interface Span {
  start: Date;
  end: Date;
}

const dateOf = (day: string): DateTime => DateTime.fromISO(day, { zone: 'UTC' });
const dayIn = (date: DateTime): string => date.toFormat('yyyy-MM-dd');
const lengthOf = ({ from, to }: Period): number => dateOf(to).diff(dateOf(from), 'days').days + 1;

export function requireReportable(period: Period, zone: string): void {
  const problem = dateRangeProblem(period);
  if (problem) throw invalidField('from', problem);
  if (period.from < EARLIEST_REPORTED_DAY) throw invalidField('from', 'validation.reportTooEarly');
  if (period.to > dayOf(new Date(), zone)) throw invalidField('to', 'validation.reportInFuture');
}

export const spanOf = ({ from, to }: Period, zone: string): Span => ({
  start: startOfDay(from, zone),
  end: endOfDay(to, zone),
});

export const isWithin = (time: Date, { start, end }: Span): boolean =>
  time.getTime() >= start.getTime() && time.getTime() <= end.getTime();

export const monthOf = (day: string): Period => ({
  from: dayIn(dateOf(day).startOf('month')),
  to: dayIn(dateOf(day).endOf('month')),
});

/** Whole months are compared with as many months, and any other period with as many days. */
export function periodBefore(period: Period): Period {
  const { from, to } = period;
  const isWholeMonths = from === monthOf(from).from && to === monthOf(to).to;
  const length = isWholeMonths ? dateOf(addDays(to, 1)).diff(dateOf(from), 'months') : { days: lengthOf(period) };
  return { from: dayIn(dateOf(from).minus(length)), to: addDays(from, -1) };
}

/** At most 37 parts, by the calendar, so the first and the last may be short. */
export function stepsOf(period: Period): { step: TrendStep; parts: Period[] } {
  const days = lengthOf(period);
  const step = days <= 31 ? 'day' : days <= 184 ? 'week' : days <= 1096 ? 'month' : 'year';
  const parts: Period[] = [];
  for (let { from } = period; from <= period.to; ) {
    const to = dayIn(DateTime.min(dateOf(from).endOf(step), dateOf(period.to)));
    parts.push({ from, to });
    from = addDays(to, 1);
  }
  return { step, parts };
}
