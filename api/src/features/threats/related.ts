import type { Audience } from '#core/intel/restricted.ts';
import { hostOf, identityLabel } from '#core/threats/indicator.ts';
import { inHostRange, rangeOf } from '#core/threats/matching.ts';
import { nameLabel } from '#core/threats/names.ts';
import { loadThreats, type PresentedThreat } from '#core/threats/present.ts';
import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';

const SHOWN = 8;

type Relation = 'file' | 'host' | 'event' | 'family' | 'brand';

const withLabels = (labels: string[]): Sql => sql`SELECT threat_id FROM threat_labels WHERE label IN (${labels})`;

/** Each indicator shows once, under the closest relation. Neighbours on a shared host have nothing in common. */
export async function relatedTo(
  corpus: Database,
  threat: PresentedThreat,
  audience: Audience,
): Promise<{ by: Relation; items: PresentedThreat[] }[]> {
  const { type, value, families, brands, reports, isOnSharedHost } = threat;
  const host = hostOf(threat);
  const hashes = type === 'hash' ? [value, ...reports.flatMap((report) => report.hashes)] : [];
  const relations: [Relation, Sql][] = [
    ['file', withLabels(hashes.map((value) => identityLabel({ type, value })))],
    ['host', host && !isOnSharedHost ? inHostRange(rangeOf(host)) : withLabels([])],
    ['event', withLabels(reports.flatMap(({ event }) => (event ? nameLabel(event) : [])))],
    ['family', withLabels(families.slice(0, 1).map(nameLabel))],
    ['brand', withLabels(brands.slice(0, 1).map(nameLabel))],
  ];
  const shown = [threat.id];
  const groups = [];
  for (const [by, candidates] of relations) {
    const rows = await corpus.select<{ id: number }>(sql`
      SELECT DISTINCT threat_id AS id FROM (${candidates}) AS candidates
      WHERE threat_id NOT IN (${shown}) ORDER BY threat_id DESC LIMIT ${SHOWN}`);
    const ids = rows.map((row) => row.id);
    shown.push(...ids);
    const items = await loadThreats(corpus, ids, audience);
    if (items.length > 0) groups.push({ by, items });
  }
  return groups;
}
