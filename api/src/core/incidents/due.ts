import { addDays, dayOf, endOfDay } from '#platform/days.ts';
import { HOUR } from '#platform/time.ts';
import { type Duty, dutyRules } from '#shared/catalog/incidents.ts';
import type { IncidentProfile } from '#shared/contract/incidents.ts';

export type Calendar = Pick<IncidentProfile, 'periods' | 'workingDays' | 'holidays'> & { timeZone: string };

/** Hours run through nights and holidays. Working days begin with the next one, and the last counts to its end. */
export function dueByRule(duty: Duty, knownAt: Date, { periods, workingDays, holidays, timeZone }: Calendar): Date {
  const period = periods[duty] ?? dutyRules[duty].period;
  if (dutyRules[duty].unit === 'hours') return new Date(knownAt.getTime() + period * HOUR);
  const daysOff = new Set(holidays.map(({ day }) => day));
  let day = dayOf(knownAt, timeZone);
  for (let left = period; left > 0; ) {
    day = addDays(day, 1);
    if (workingDays.includes(new Date(day).getUTCDay() || 7) && !daysOff.has(day)) left--;
  }
  return endOfDay(day, timeZone);
}
