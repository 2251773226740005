import type { Life } from '#core/findings/lives.ts';
import { HOUR } from '#platform/time.ts';
import type { Resolution } from '#shared/contract/reports.ts';

/** A false positive or an accepted risk was not resolved, so neither counts. */
export function resolutionOf(closed: Life[]): Resolution {
  const hours = closed
    .filter(({ status }) => status === 'resolved')
    .map(({ createdAt, closedAt }) => Math.max(0, Number(closedAt) - Number(createdAt)) / HOUR)
    .sort((a, b) => a - b);
  const [lower, upper] = [hours[(hours.length - 1) >> 1], hours[hours.length >> 1]];
  return {
    count: hours.length,
    medianHours: lower === undefined || upper === undefined ? null : (lower + upper) / 2,
    longestHours: hours.at(-1) ?? null,
  };
}
