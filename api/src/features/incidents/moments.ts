import { DateTime } from 'luxon';
import type { Member } from '#core/access/member.ts';
import { invalidField } from '#core/refusal.ts';
import { fromNow, MINUTE } from '#platform/time.ts';

/** A browser's clock may run a little ahead of the server's. */
const CLOCK_SKEW = 5 * MINUTE;
const [FIRST_YEAR, LAST_YEAR] = [2000, 2200];

/** Forms give whole minutes, so a time with seconds would come after what is typed in the same minute. */
export const thisMinute = (): Date => DateTime.now().startOf('minute').toJSDate();

export function readMoment(field: string, text: string, { organisation }: Member): Date {
  const moment = DateTime.fromISO(text, { zone: organisation.timeZone });
  if (!moment.isValid || moment.year < FIRST_YEAR || moment.year > LAST_YEAR)
    throw invalidField(field, 'validation.invalidFormat');
  return moment.toJSDate();
}

/** The time of something that has happened: now, unless it is given. */
export function pastMoment(field: string, text: string | undefined, member: Member): Date {
  const moment = text ? readMoment(field, text, member) : thisMinute();
  if (moment > fromNow(CLOCK_SKEW)) throw invalidField(field, 'validation.incidentFuture');
  return moment;
}
