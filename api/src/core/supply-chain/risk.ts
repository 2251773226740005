import { DAY } from '#platform/time.ts';
import { type Severity, severities } from '#shared/catalog/findings.ts';
import { riskFactors } from '#shared/catalog/supply-chain.ts';
import type { RiskFactor, TimelineEntry } from '#shared/contract/suppliers.ts';
import { gapsOf } from './mail.ts';

const [QUARTER, YEAR] = [90 * DAY, 365 * DAY];
/** So many of a recent kind are a step worse. */
const MANY: Partial<Record<RiskFactor['code'], [count: number, level: Severity]>> = {
  'staff-credentials': [100, 'high'],
  'phishing-imitated': [10, 'medium'],
};

type Sign = [code: RiskFactor['code'], level: Severity, count: number];

function signsOf(entry: TimelineEntry, age: number): Sign[] {
  switch (entry.type) {
    case 'claim':
    case 'breach':
      if (entry.state === 'dismissed') return [];
      if (entry.state === 'name') return [['to-review', age < YEAR ? 'medium' : 'low', 1]];
      if (entry.type === 'claim') return [['claim', age < QUARTER ? 'critical' : age < YEAR ? 'high' : 'medium', 1]];
      return [['breach', age < YEAR ? 'high' : age < 3 * YEAR ? 'medium' : 'low', 1]];
    case 'credentials': {
      const recent: Sign = entry.isStealerLog
        ? ['infected-staff', 'high', entry.staff]
        : ['staff-credentials', 'medium', entry.staff];
      return [
        age < YEAR ? recent : ['old-credentials', 'low', entry.staff],
        ['site-credentials', 'low', entry.onSites],
      ];
    }
    case 'phishing-hosted':
      return age < QUARTER ? [[entry.type, 'high', entry.count]] : [];
    case 'phishing-imitated':
      return age < QUARTER ? [[entry.type, 'low', entry.count]] : [];
    case 'mail': {
      const gaps = gapsOf(entry);
      return gaps === 0 ? [] : [gaps === 1 ? ['mail-weak', 'low', 1] : ['mail-open', 'medium', 1]];
    }
    case 'added':
      return [];
  }
}

const rankOf = ({ level }: { level: Severity }): number => severities.indexOf(level);

/** The reasons for a supplier's risk level, worst first, from its timeline, newest first. */
export function factorsOf(timeline: TimelineEntry[], now = Date.now()): RiskFactor[] {
  const isSuperseded = (entry: TimelineEntry): boolean =>
    entry.type === 'mail' && entry !== timeline.find((other) => other.type === 'mail' && other.domain === entry.domain);
  const signs = timeline
    .filter((entry) => !isSuperseded(entry))
    .flatMap((entry) =>
      signsOf(entry, now - entry.date.getTime()).map(([code, level, count]) => ({
        code,
        level,
        count,
        date: entry.date,
      })),
    );
  const factors = riskFactors.flatMap((code): RiskFactor[] => {
    const alike = signs.filter((sign) => sign.code === code && sign.count > 0);
    const [latest] = alike;
    if (!latest) return [];
    const count = alike.reduce((sum, sign) => sum + sign.count, 0);
    const [many, worse] = MANY[code] ?? [Number.POSITIVE_INFINITY, latest.level];
    return [{ ...latest, count, level: count >= many ? worse : latest.level }];
  });
  return factors.sort((a, b) => rankOf(a) - rankOf(b));
}
