import { cveName, idsStartingWith } from '#core/vulnerabilities/cve-id.ts';
import { spelledAs } from '#core/vulnerabilities/match.ts';
import { keysOf, spellingsOf } from '#core/vulnerabilities/product-names.ts';
import type { Database } from '#platform/db/database.ts';
import { ALWAYS, raw, sql } from '#platform/db/sql.ts';
import type { Affected } from '#shared/contract/cve.ts';

const SUGGESTIONS = 10;
const SHORTEST_START = 2;

export async function suggestNames(corpus: Database, text: string): Promise<string[]> {
  const names: string[] = [];
  for (const [from, to] of idsStartingWith(text)) {
    const rows = await corpus.select<{ id: number }>(
      sql`SELECT id FROM cves WHERE id BETWEEN ${from} AND ${to} ORDER BY id LIMIT ${SUGGESTIONS - names.length}`,
    );
    names.push(...rows.map(({ id }) => cveName(id)));
  }
  return names;
}

/** Those with the most CVEs first. A vendor's products are offered before anything is typed. */
export async function suggestProducts(
  corpus: Database,
  field: 'vendor' | 'product',
  text: string,
  vendor: string | undefined,
): Promise<string[]> {
  const [, start] = keysOf({ product: text });
  const within = field === 'product' && vendor ? spelledAs(spellingsOf({ vendor })) : undefined;
  if (!within && start.length < SHORTEST_START) return [];
  const column = raw(field);
  const startsAlike = start ? sql`${column} BETWEEN ${start} AND ${`${start}\u{10FFFF}`}` : ALWAYS;
  const rows = await corpus.select<{ affected: string }>(sql`
    SELECT affected FROM (
      SELECT ${column} AS name, MIN(id) AS first_id, COUNT(DISTINCT cve_id) AS total FROM cve_products
      WHERE ${startsAlike} AND ${within ?? ALWAYS}
      GROUP BY ${column} ORDER BY total DESC, name LIMIT ${SUGGESTIONS}
    ) AS commonest JOIN cve_products ON id = first_id ORDER BY total DESC, name`);
  return rows.flatMap(({ affected }) => (JSON.parse(affected) as Affected[])[0]?.[field].replaceAll('_', ' ') || []);
}
