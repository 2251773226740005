import { type Page, type PageRequest, readCursor, toPage } from '#core/paging.ts';
import { invalidField } from '#core/refusal.ts';
import { type Cpe, parseCpe } from '#core/vulnerabilities/cpe.ts';
import { cveId, readCveName } from '#core/vulnerabilities/cve-id.ts';
import { matchCpe, spelledAs } from '#core/vulnerabilities/match.ts';
import { spellingsOf } from '#core/vulnerabilities/product-names.ts';
import { cveText, EPSS_SCALE, EXPLOITATION } from '#core/vulnerabilities/summaries.ts';
import { periodOf } from '#http/validate.ts';
import type { Database } from '#platform/db/database.ts';
import { anyOf, join, raw, type Sql, sql } from '#platform/db/sql.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import type { CveFilter } from '#shared/contract/cve.ts';

const isCpe = (text: string): boolean => /^cpe:/i.test(text);

/** Also as a banner gives it: `nginx/1.18.0`, `OpenSSH_9.6p1`. A word would rank below every number, and match the oldest CVEs. */
function versionIn(typed: string): string {
  const version = typed.replace(/^[a-z][a-z -]{2,}[/_ ](?=v?\d)/i, '');
  if (!/^([a-z]{0,2}\d|-$)/i.test(version)) throw invalidField('version', 'cve.invalid.version');
  return version;
}

/** The product that a filter asks about, if any. */
export function productIn({ cpe, query = '', vendor, product, version }: CveFilter): Cpe | undefined {
  const name = cpe || (isCpe(query) ? query : undefined);
  const named = name ? parseCpe(name) : {};
  if (!named) throw invalidField(cpe ? 'cpe' : 'query', 'cve.invalid.cpe');
  const asked = { ...named, vendor: named.vendor ?? vendor, product: named.product ?? product };
  asked.version ??= version && version !== '*' ? versionIn(version) : undefined;
  if (asked.version && !asked.product) throw invalidField('product', 'cve.invalid.versionAlone');
  return asked.vendor || asked.product ? asked : undefined;
}

async function affecting(corpus: Database, asked: Cpe): Promise<Sql> {
  if (!asked.version && !asked.edition)
    return sql`id IN (SELECT cve_id FROM cve_products WHERE ${spelledAs(spellingsOf(asked))})`;
  // Numbers from the database, and more of them than a statement may have parameters.
  return raw(`id IN (${[0, ...(await matchCpe(corpus, asked)).keys()].join()})`);
}

function describedBy(corpus: Database, query: string): Sql[] {
  const name = readCveName(query);
  // A rejected CVE is found only by its name.
  if (name) return [sql`id = ${cveId(name)}`];
  const isLive = sql`is_rejected = 0`;
  if (!query || isCpe(query)) return [isLive];
  const matching = cveText(corpus).matching(parseTextQuery(query));
  return [isLive, matching ? sql`id IN (${matching})` : anyOf([])];
}

const reaching = (level: number, isWanted: boolean): Sql => sql`exploitation ${raw(isWanted ? '>=' : '<')} ${level}`;

async function conditionOf(corpus: Database, filter: CveFilter, timeZone: string): Promise<Sql> {
  const { query = '', severity, kev, ransomware, minEpss, from, to } = filter;
  const period = periodOf({ from, to }, timeZone);
  const asked = productIn(filter);
  const conditions = describedBy(corpus, query);
  if (asked) conditions.push(await affecting(corpus, asked));
  if (severity) conditions.push(sql`severity = ${severity}`);
  if (kev !== undefined) conditions.push(reaching(EXPLOITATION.known, kev));
  if (ransomware !== undefined) conditions.push(reaching(EXPLOITATION.ransomware, ransomware));
  if (minEpss) conditions.push(sql`epss >= ${Math.round(minEpss * EPSS_SCALE)}`);
  if (period) conditions.push(sql`published_at BETWEEN ${period.from.getTime()} AND ${period.to.getTime()}`);
  return join(conditions, ' AND ');
}

export async function findIds(
  corpus: Database,
  request: CveFilter & PageRequest,
  timeZone: string,
): Promise<Page<number>> {
  const where = await conditionOf(corpus, request, timeZone);
  const column = raw(request.order === 'newest' ? 'published_at' : 'priority');
  const [key = 0, id = 0] = readCursor(request.cursor, 2);
  const rows = await corpus.select<{ id: number; sortKey: number }>(sql`
    SELECT id, ${column} AS sortKey FROM cves
    WHERE ${where} ${request.cursor ? sql`AND ${column} <= ${key} AND (${column} < ${key} OR id < ${id})` : raw('')}
    ORDER BY ${column} DESC, id DESC LIMIT ${request.limit + 1}`);
  const total = await corpus.selectNumber(sql`SELECT COUNT(*) FROM cves WHERE ${where}`);
  const page = toPage(rows, request.limit, total, (row) => [row.sortKey, row.id]);
  return { ...page, items: page.items.map((row) => row.id) };
}
