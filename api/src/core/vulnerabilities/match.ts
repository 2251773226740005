import type { Database } from '#platform/db/database.ts';
import { ALWAYS, anyOf, type Sql, sql } from '#platform/db/sql.ts';
import type { Confidence } from '#shared/catalog/findings.ts';
import type { Affected } from '#shared/contract/cve.ts';
import type { Cpe } from './cpe.ts';
import { identityOf, type Spelling, spellingsOf } from './product-names.ts';
import { isAffected } from './versions.ts';

/** Of the entries that bear a name. Once NVD has analysed a product, that decides, and its reporter's words do not. */
export function confidenceOf(entries: Affected[], installed: Cpe): Confidence | undefined {
  const analysed = entries.filter((entry) => entry.isAnalysed);
  const isHit = (entry: Affected): boolean => isAffected(entry, installed);
  if (analysed.some(isHit)) return 'confirmed';
  // With a version, all the entries are one product. Without, they may be several of one vendor.
  if (installed.version && analysed.length > 0) return undefined;
  const decided = new Set(analysed.map(identityOf));
  return entries.some((entry) => !decided.has(identityOf(entry)) && isHit(entry)) ? 'possible' : undefined;
}

/** A condition on `cve_products`. */
export function spelledAs(spellings: Spelling[]): Sql {
  return anyOf(
    spellings.map(
      ({ vendors, products }) =>
        sql`(${vendors ? sql`vendor IN (${vendors})` : ALWAYS} AND ${products ? sql`product IN (${products})` : ALWAYS})`,
    ),
  );
}

/** The ids of the CVEs that affect a product, as `parseCpe` reads it. `loadCves` gives the rest. */
export async function matchCpe(corpus: Database, cpe: Cpe): Promise<Map<number, Confidence>> {
  const rows = await corpus.select<{ id: number; affected: string }>(
    sql`SELECT cve_id AS id, affected FROM cve_products WHERE ${spelledAs(spellingsOf(cpe))}`,
  );
  const matches = new Map<number, Confidence>();
  for (const [id, own] of Map.groupBy(rows, (row) => row.id)) {
    const confidence = confidenceOf(
      own.flatMap((row): Affected[] => JSON.parse(row.affected)),
      cpe,
    );
    if (confidence) matches.set(id, confidence);
  }
  return matches;
}
