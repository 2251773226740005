import type { Database } from '#platform/db/database.ts';
import { anyOf, join, limitTo, raw, type Sql, sql } from '#platform/db/sql.ts';
import { type SecretKind, secretKinds } from '#shared/catalog/credentials.ts';
import type { Dataset } from './datasets.ts';
import { contains, type HostRange, isCovered } from './host-keys.ts';
import { type StoredRecord, selectRecords } from './record-reader.ts';

const MOST_HOSTS_NAMED = 100;

export interface StoredCredential {
  id: number;
  datasetId: number;
  login: string;
  secret: Uint8Array;
  secretHash: number;
  secretKind: SecretKind;
  url: string | null;
  emailKey: string | null;
  siteKey: string | null;
  /** The infected device, or the breach, that it belongs to. */
  recordId: number | null;
  arrivedAt: Date;
}

/** Credentials whose address is in one of `emails`, or whose site is in one of `sites`. */
export interface HostFilter {
  emails: HostRange[];
  sites: HostRange[];
}

/** One walk along an index in id order. The engines do not merge several walks well, so each runs alone. */
export interface IndexWalk {
  index: string;
  condition: Sql;
}

export const inRanges = (ranges: HostRange[], column = 'host_key'): Sql =>
  anyOf(ranges.map(({ from, to }) => sql`${raw(column)} BETWEEN ${from} AND ${to}`));

export function isInside({ emails, sites }: HostFilter, scope: HostFilter): boolean {
  return (
    emails.every((range) => isCovered(range, scope.emails)) && sites.every((range) => isCovered(range, scope.sites))
  );
}

export function hostIn(side: 'email' | 'site', ranges: HostRange[]): Sql {
  if (ranges.length === 0) return anyOf([]);
  return sql`${raw(`${side}_host_id`)} IN (SELECT id FROM hosts WHERE ${inRanges(ranges)})`;
}

export function matchesHosts({ emails, sites }: HostFilter): Sql {
  return anyOf([hostIn('email', emails), hostIn('site', sites)]);
}

const walkOf = (side: string, family: number): IndexWalk => ({
  index: `credentials_by_${side}`,
  condition: sql`${raw(`${side}_family`)} = ${family}`,
});

/** Walks that between them pass every credential of the filter, and some of its neighbours. */
export async function walksOver(corpus: Database, { emails, sites }: HostFilter): Promise<IndexWalk[]> {
  const familiesBy = (side: 'email' | 'site', ranges: HostRange[]): Sql =>
    sql`SELECT ${side} AS side, family FROM hosts WHERE ${inRanges(ranges)}`;
  const rows = await corpus.select<{ side: string; family: number }>(
    sql`${familiesBy('email', emails)} UNION ${familiesBy('site', sites)}`,
  );
  return rows.map(({ side, family }) => walkOf(side, family));
}

/**
 * How to find the credentials that are in both filters, where `scope` covers `hosts`, or nothing if those are many.
 * Naming hosts by their ids spares each statement four subqueries, which take longer than its walk.
 */
export async function narrowToHosts(
  corpus: Database,
  hosts: HostFilter,
  scope: HostFilter,
): Promise<{ walks: IndexWalk[]; matching: Sql } | undefined> {
  const found = await corpus.select<{ id: number; family: number; hostKey: string }>(sql`
    SELECT id, family, host_key AS hostKey FROM hosts
    WHERE ${inRanges([...new Set([...hosts.emails, ...hosts.sites])])} ${limitTo(MOST_HOSTS_NAMED + 1)}`);
  if (found.length > MOST_HOSTS_NAMED) return undefined;
  const sides = (['email', 'site'] as const).map((side) => {
    const own = found.filter(({ hostKey }) =>
      [hosts, scope].every((filter) => filter[`${side}s`].some((range) => contains(range, hostKey))),
    );
    return {
      walks: [...new Set(own.map(({ family }) => family))].map((family) => walkOf(side, family)),
      matching: sql`${raw(`${side}_host_id`)} IN (${own.map(({ id }) => id)})`,
    };
  });
  return { walks: sides.flatMap(({ walks }) => walks), matching: anyOf(sides.map(({ matching }) => matching)) };
}

export function selectIds(corpus: Database, { index, condition }: IndexWalk, where: Sql): Sql {
  return sql`SELECT id FROM credentials ${raw(corpus.dialect.forceIndex(index))} WHERE ${condition} AND ${where}`;
}

export async function loadCredentials(corpus: Database, ids: number[]): Promise<StoredCredential[]> {
  type Raw = Omit<StoredCredential, 'secretKind' | 'arrivedAt'> & { secretKind: number; arrivedAt: number };
  if (ids.length === 0) return [];
  const rows = await corpus.select<Raw>(sql`
    SELECT id, dataset_id AS datasetId, login, secret, secret_hash AS secretHash, secret_kind AS secretKind, url,
      (SELECT host_key FROM hosts WHERE hosts.id = email_host_id) AS emailKey,
      (SELECT host_key FROM hosts WHERE hosts.id = site_host_id) AS siteKey,
      record_id AS recordId, arrived_at AS arrivedAt
    FROM credentials WHERE id IN (${ids}) ORDER BY id`);
  // Field by field, because spreading a driver's row takes longer than selecting it.
  return rows.map((row) => ({
    id: row.id,
    datasetId: row.datasetId,
    login: row.login,
    secret: row.secret,
    secretHash: row.secretHash,
    url: row.url,
    emailKey: row.emailKey,
    siteKey: row.siteKey,
    recordId: row.recordId,
    secretKind: secretKinds[row.secretKind] ?? 'plaintext',
    arrivedAt: new Date(row.arrivedAt * 1000),
  }));
}

export type Origin = StoredRecord<'device' | 'breach'>;

/** The devices and breaches that these credentials belong to, by `recordId`. */
export async function loadOrigins(corpus: Database, rows: StoredCredential[]): Promise<Map<number | null, Origin>> {
  const ids = [...new Set(rows.flatMap((row) => row.recordId ?? []))];
  const origins = ids.length > 0 ? await selectRecords<Origin['kind']>(corpus, sql`id IN (${ids})`) : [];
  return new Map(origins.map((origin) => [origin.id, origin]));
}

/** The infection's date, the breach's, or else the arrival's. */
export function dateOf({ arrivedAt }: StoredCredential, { breachDate }: Dataset, origin: Origin | undefined): Date {
  return origin ? new Date(origin.happenedAt) : (breachDate ?? arrivedAt);
}

export async function findCredentials(
  corpus: Database,
  walks: IndexWalk[],
  { where, order, limit }: { where: Sql; order: 'ASC' | 'DESC'; limit: number },
): Promise<StoredCredential[]> {
  const ids = new Set<number>();
  for (const walk of walks) {
    const statement = sql`${selectIds(corpus, walk, where)} ORDER BY id ${raw(order)} ${limitTo(limit)}`;
    for (const { id } of await corpus.select<{ id: number }>(statement)) ids.add(id);
  }
  const first = [...ids].sort((a, b) => (order === 'ASC' ? a - b : b - a)).slice(0, limit);
  const rows = await loadCredentials(corpus, first);
  return order === 'ASC' ? rows : rows.reverse();
}

export async function countCredentials(corpus: Database, walks: IndexWalk[], where: Sql): Promise<number> {
  // A credential can be on an email walk and a site walk, and is counted on the email one.
  const emailWalks = anyOf(walks.filter((walk) => walk.index === 'credentials_by_email').map((walk) => walk.condition));
  let total = 0;
  for (const walk of walks) {
    const once = walk.index === 'credentials_by_site' ? [sql`(email_family IS NULL OR NOT ${emailWalks})`] : [];
    const matching = selectIds(corpus, walk, join([where, ...once], ' AND '));
    total += await corpus.selectNumber(sql`SELECT COUNT(*) FROM (${matching}) AS matching`);
  }
  return total;
}
