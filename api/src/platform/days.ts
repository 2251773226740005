import { DateTime } from 'luxon';

// Days are YYYY-MM-DD, and begin and end in a named time zone, never the server's.

export const dayOf = (time: Date, zone: string): string => DateTime.fromJSDate(time, { zone }).toFormat('yyyy-MM-dd');
export const startOfDay = (day: string, zone: string): Date => DateTime.fromISO(day, { zone }).toJSDate();
export const endOfDay = (day: string, zone: string): Date => DateTime.fromISO(day, { zone }).endOf('day').toJSDate();
export const addDays = (day: string, days: number): string =>
  DateTime.fromISO(day, { zone: 'UTC' }).plus({ days }).toFormat('yyyy-MM-dd');
