import { addDays, dayOf, startOfDay } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { MINUTE } from '#platform/time.ts';
import type { ThreatFeed, ThreatType } from '#shared/catalog/threats.ts';
import type { ThreatTrends } from '#shared/contract/threats.ts';
import type { Selection } from './list.ts';

const DAYS = 30;
const LEADERS = 10;
/** Every zone's day begins on a quarter of an hour. */
const SLOT = 15 * MINUTE;

export async function trendsOf(
  corpus: Database,
  feed: ThreatFeed,
  { tables, condition }: Selection,
  timeZone: string,
): Promise<ThreatTrends> {
  const newest = await corpus.selectNumber(
    sql`SELECT first_seen FROM ${tables} WHERE ${condition} ORDER BY first_seen DESC LIMIT 1`,
  );
  if (!newest) return { days: [], leaders: [] };
  const firstDay = addDays(dayOf(new Date(newest), timeZone), 1 - DAYS);
  const recent = sql`${condition} AND first_seen >= ${+startOfDay(firstDay, timeZone)}`;

  const slots = await corpus.select<{ slot: number; type: ThreatType; count: number }>(sql`
    SELECT first_seen - first_seen % ${SLOT} AS slot, type, COUNT(*) AS count
    FROM ${tables} WHERE ${recent} GROUP BY slot, type`);
  const byDay = Map.groupBy(slots, ({ slot }) => dayOf(new Date(slot), timeZone));
  const days = Array.from({ length: DAYS }, (_, index) => {
    const day = addDays(firstDay, index);
    const byType: Partial<Record<ThreatType, number>> = {};
    for (const { type, count } of byDay.get(day) ?? []) byType[type] = (byType[type] ?? 0) + count;
    return { day, byType };
  });

  const leaders = await corpus.select<ThreatTrends['leaders'][number]>(sql`
    SELECT name, COUNT(*) AS count FROM (SELECT id FROM ${tables} WHERE ${recent}) AS recent
    CROSS JOIN threat_labels ON threat_labels.threat_id = recent.id
    CROSS JOIN threat_names ON threat_names.label = threat_labels.label AND threat_names.feed = ${feed}
    GROUP BY name ORDER BY count DESC, name LIMIT ${LEADERS}`);
  return { days, leaders };
}
