import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { raw, type Sql, sql } from '#platform/db/sql.ts';
import { HOUR } from '#platform/time.ts';
import type { Trends } from '#shared/contract/search-results.ts';

const MONTHS_SHOWN = 120;

function monthBefore(month: string): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() - 1);
  return date.toISOString().slice(0, 7);
}

async function byMonth(corpus: Database, where: Sql, zone: string): Promise<Pick<Trends, 'total' | 'month'>> {
  // The engines share no calendar functions, and only the zone says in which month an hour falls.
  const hours = await corpus.select<{ start: number; count: number }>(sql`
    SELECT happened_at - happened_at % ${raw(String(HOUR))} AS start, COUNT(*) AS count FROM records WHERE ${where} GROUP BY start`);
  const counts = new Map<string, number>();
  const monthOfHour = new Intl.DateTimeFormat('sv', { timeZone: zone, year: 'numeric', month: '2-digit' });
  for (const { start, count } of hours) {
    const key = monthOfHour.format(start);
    counts.set(key, (counts.get(key) ?? 0) + count);
  }
  const keys = [...counts.keys()].sort().filter((key) => key <= dayOf(new Date(), zone));
  const month: Trends['month'] = [];
  for (let key = keys.at(-1); key && key >= (keys[0] ?? '') && month.length < MONTHS_SHOWN; key = monthBefore(key))
    month.unshift({ key, count: counts.get(key) ?? 0 });
  return { month, total: hours.reduce((sum, { count }) => sum + count, 0) };
}

export async function trendsOf(corpus: Database, where: Sql, zone: string): Promise<Trends> {
  const commonest = async (type: 'group' | 'sector' | 'country'): Promise<Trends['group']> => {
    const rows = await corpus.select<{ value: string; count: number }>(sql`
      SELECT value, COUNT(*) AS count FROM record_indicators
      WHERE type = ${type} AND record_id IN (SELECT id FROM records WHERE ${where})
      GROUP BY value ORDER BY count DESC, value LIMIT 10`);
    return rows.map(({ value, count }) => ({ key: value, count }));
  };
  return {
    ...(await byMonth(corpus, where, zone)),
    group: await commonest('group'),
    sector: await commonest('sector'),
    country: await commonest('country'),
  };
}
