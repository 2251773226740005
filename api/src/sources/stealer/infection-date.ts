import { DateTime } from 'luxon';
import { type Facts, firstOf } from './system-file.ts';

const NUMERIC =
  /^(\d{1,4})([./-])(\d{1,2})\2(\d{1,4})(?:[ ,T-]{1,3}(\d{1,2}):(\d{1,2})(?::(\d{1,2}))?(?:\s?([AP])M)?)?/i;
/** What follows the weekday, in JavaScript's and in C's way of writing a time. */
const WORDED = ["MMM d yyyy H:mm:ss 'GMT'ZZZ", 'MMM d H:mm:ss yyyy', 'd MMMM yyyy H:mm:ss'];
/** With a time, since a day alone may be that of the whole pack. */
const IN_FOLDER_NAME = /(20\d\d)[_-](\d\d)[_-](\d\d)[T _-](\d\d)[_:-](\d\d)[_:-](\d\d)/;
const OTHER_CLOCKS = ['logdate', 'launchedat', 'lastseen'];
const DEVICE_CLOCKS = ['localdate', 'localtime', 'date'];
const [HOUR, EARLIEST] = [3_600_000, Date.UTC(2010, 0)];

function isDayFirst(
  first: number,
  second: number,
  mark: string,
  hasHalfDay: boolean,
  family?: string,
): boolean | undefined {
  if (first > 12 || second > 12 || first === second) return first >= second;
  // No country writes the month first with dots.
  if (mark === '.' || family === 'Vidar' || family === 'Lumma') return true;
  // RedLine writes as its operator's Windows does, and AM or PM shows the American way.
  return family === 'RedLine' && hasHalfDay ? false : undefined;
}

function numericTime(text: string, family?: string): DateTime | undefined {
  const [, a, mark, b, c, hours = '0', minutes = '0', seconds = '0', half] = NUMERIC.exec(text) ?? [];
  if (!mark) return undefined;
  const [first, second, third] = [Number(a), Number(b), Number(c)];
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : Number(hours);
  const at = (year: number, month: number, day: number): DateTime =>
    DateTime.utc(year, month, day, hour, Number(minutes), Number(seconds));
  if (a?.length === 4) return at(first, second, third);
  const dayFirst = isDayFirst(first, second, mark, Boolean(half), family);
  if (dayFirst === undefined) return undefined;
  return dayFirst ? at(third, second, first) : at(third, first, second);
}

function wordedTime(text: string): DateTime | undefined {
  const bare = text.replace(/^(mon|tue|wed|thu|fri|sat|sun) | \(.*/gi, '').replace(/ +/g, ' ');
  return WORDED.map((format) => DateTime.fromFormat(bare, format, { zone: 'utc', locale: 'en' })).find(
    (time) => time.isValid,
  );
}

/** In hours. Vidar writes a negative one as an unsigned number. */
function offsetOf(facts: Facts): number {
  const [, sign, digits, minutes = 0] =
    /^\(?(?:UTC|GMT)?([+-]?)(\d+)(?::(\d\d))?/.exec(firstOf(facts, 'timezone', 'utc') ?? '') ?? [];
  const hours = (Number(digits) | 0) + Number(minutes) / 60;
  return Math.abs(hours) > 14 ? 0 : hours * (sign === '-' ? -1 : 1);
}

/** The log's own words for when it was made, even if they cannot be read as a date. */
export const stampOf = (facts: Facts): string | undefined => firstOf(facts, ...OTHER_CLOCKS, ...DEVICE_CLOCKS, 'time');

export function infectionDate(facts: Facts, family: string | undefined, folderName: string): Date | undefined {
  const timeAt = (label: string): number => {
    const text = facts.get(label) ?? '';
    return (numericTime(text, family) ?? wordedTime(text))?.toMillis() ?? Number.NaN;
  };
  const [, year, month, day, ...clock] = IN_FOLDER_NAME.exec(folderName) ?? [];
  const times = [
    // Lumma's server signs the log with the time in seconds.
    Number(/\(sig:(\d{10})\./.exec(facts.get('time') ?? '')?.[1]) * 1000,
    ...OTHER_CLOCKS.map(timeAt),
    ...DEVICE_CLOCKS.map((label) => timeAt(label) - offsetOf(facts) * HOUR),
    timeAt('time'),
    DateTime.fromISO(`${year}-${month}-${day}T${clock.join(':')}Z`).toMillis(),
  ];
  // A clock may be years out.
  const time = times.find((each) => each >= EARLIEST && each <= Date.now() + 24 * HOUR);
  return time === undefined ? undefined : new Date(time);
}
