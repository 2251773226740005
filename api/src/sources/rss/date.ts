import { parseTimestamp } from '#platform/time.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const INDONESIAN_MONTHS: Record<string, string> = { mei: 'may', agu: 'aug', agt: 'aug', okt: 'oct', des: 'dec' };
/** Hours east of UTC: the zones of RFC 822, Central Europe's and Indonesia's. */
const ZONES: Record<string, number> = {
  ...{ ut: 0, utc: 0, gmt: 0, z: 0, est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
  ...{ bst: 1, cet: 1, cest: 2, wib: 7, wita: 8, wit: 9 },
};
const SPELLED =
  /^(?:[a-z]+, ?|[a-z]{3} (?=\d\d? [a-z]))?(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?)),? (\d{4}|\d\d)(?:,? (\d\d?)(:\d\d(?::\d\d)?) ?([a-z]{1,4})?([+-]\d\d:?\d\d)?)?$/;

/** ISO 8601, or a date whose month is a word. With no zone it is UTC, whatever the server's zone. */
export function parseFeedDate(text: string): Date | undefined {
  const match = SPELLED.exec(text.slice(0, 100).trim().replace(/\s+/g, ' ').toLowerCase());
  if (!match) return parseTimestamp(text);
  const [, dayFirst, monthSecond, monthFirst, daySecond, year = '', hour = '0', minutes = ':00', zone = 'z', offset] =
    match;
  const name = (monthSecond ?? monthFirst ?? '').slice(0, 3);
  const month = MONTHS.indexOf(INDONESIAN_MONTHS[name] ?? name) + 1;
  const hours = ZONES[zone];
  if (hours === undefined) return undefined;
  const two = (number: unknown): string => String(number).padStart(2, '0');
  const east = offset ?? `${hours < 0 ? '-' : '+'}${two(Math.abs(hours))}`;
  return parseTimestamp(
    `${year.padStart(4, '20')}-${two(month)}-${two(dayFirst ?? daySecond)} ${two(hour)}${minutes}${east}`,
  );
}
