import type { Member } from '#core/access/member.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { type Page, type PageRequest, readCursor, toPage } from '#core/paging.ts';
import { threatsShownTo } from '#core/threats/audience.ts';
import { guessIndicator } from '#core/threats/indicator.ts';
import { concerning, labelled } from '#core/threats/matching.ts';
import { nameLabel } from '#core/threats/names.ts';
import { periodOf } from '#http/validate.ts';
import type { Database } from '#platform/db/database.ts';
import { containing, join, raw, type Sql, sql } from '#platform/db/sql.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import type { ThreatFilter } from '#shared/contract/threats.ts';
import { refang } from '#shared/indicators/defang.ts';

/** What follows FROM, and what follows WHERE. */
export interface Selection {
  tables: Sql;
  condition: Sql;
}

/** The start of a name, or any part of an indicator. */
async function havingText(corpus: Database, feed: ThreatFeed, text: string): Promise<Sql> {
  const inValue = sql`SELECT id AS threat_id FROM threats WHERE LOWER(value) LIKE ${containing(refang(text))} ESCAPE '!'`;
  const label = nameLabel(text);
  if (label === nameLabel('')) return inValue;
  // Reading every value is slow. It is worth that for a brand, which phishing puts in its links, but not for a family.
  if (feed === 'malware' && (await corpus.selectNumber(sql`${labelled([label])} LIMIT 1`))) return labelled([label]);
  return sql`${inValue} UNION SELECT threat_id FROM threat_labels WHERE label BETWEEN ${label} AND ${`${label}~`}`;
}

export async function selectionFor(
  corpus: Database,
  feed: ThreatFeed,
  filter: ThreatFilter,
  member: Member,
): Promise<Selection> {
  const { query, family, brand, tag, type, status, from, to } = filter;
  const period = periodOf({ from, to }, member.organisation.timeZone);
  const indicator = query && guessIndicator(query);
  const labels = [family, brand, tag].flatMap((name) => (name ? nameLabel(name) : []));
  const byQuery = indicator ? concerning(indicator) : query && (await havingText(corpus, feed, query));
  const found = byQuery || (labels.length > 0 && labelled(labels.splice(0, 1)));
  const conditions = [
    sql`feed = ${feed}`,
    ...labels.map(
      (label) => sql`EXISTS (SELECT 1 FROM threat_labels WHERE label = ${label} AND threat_id = threats.id)`,
    ),
    await threatsShownTo(corpus, audienceOf(member)),
    type && sql`type = ${type}`,
    status && sql`CASE WHEN lapses_at <= ${Date.now()} THEN later_status ELSE status END = ${status}`,
    period && sql`first_seen BETWEEN ${period.from.getTime()} AND ${period.to.getTime()}`,
  ];
  return {
    // SQLite takes the tables of a CROSS JOIN in the order given, and so starts from the few that were found.
    tables: found
      ? sql`(${found}) AS found CROSS JOIN threats ON threats.id = found.threat_id`
      : sql`threats ${raw(corpus.dialect.forceIndex('threats_by_time'))}`,
    condition: join(
      conditions.flatMap((condition) => condition || []),
      ' AND ',
    ),
  };
}

/** A page of ids, newest first. */
export async function findThreats(
  corpus: Database,
  { tables, condition }: Selection,
  { cursor, limit }: PageRequest,
): Promise<Page<number>> {
  const [time = 0, id = 0] = readCursor(cursor, 2);
  const rows = await corpus.select<{ id: number; firstSeen: number }>(sql`
    SELECT id, first_seen AS firstSeen FROM ${tables}
    WHERE ${condition} AND first_seen <= ${time} AND (first_seen < ${time} OR id < ${id})
    ORDER BY first_seen DESC, id DESC LIMIT ${limit + 1}`);
  const isAll = !cursor && rows.length <= limit;
  const total = isAll ? rows.length : await corpus.selectNumber(sql`SELECT COUNT(*) FROM ${tables} WHERE ${condition}`);
  const page = toPage(rows, limit, total, (row) => [row.firstSeen, row.id]);
  return { ...page, items: page.items.map((row) => row.id) };
}
