export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A later year has five digits, which neither MySQL nor the API's timestamps take. */
export const LATEST_TIME = Date.parse('9999-12-31T23:59:59.999Z');

export function fromNow(milliseconds: number): Date {
  return new Date(Date.now() + milliseconds);
}

const TIMESTAMP =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:[.,](\d+))?\s*(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?)?$/i;

/**
 * Reads a year-first date or time. One with no zone is UTC, whatever the server's zone.
 * Day-first and month-first dates cannot be told apart, so neither is read.
 */
export function parseTimestamp(text: string): Date | undefined {
  const match = TIMESTAMP.exec(text.trim());
  if (!match) return undefined;
  const [, year, month, day, time = '00:00', seconds = ':00', fraction = '', zoneHours = '+00', zoneMinutes = '00'] =
    match;
  // Date would roll 30 February over into March.
  if (new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return undefined;
  const milliseconds = fraction.padEnd(3, '0').slice(0, 3);
  const date = new Date(`${year}-${month}-${day}T${time}${seconds}.${milliseconds}${zoneHours}:${zoneMinutes}`);
  return date.getTime() <= LATEST_TIME ? date : undefined;
}
