// Running totals of credentials: in `credential_counts` for each pair of an address's host and a site's,
// and in `host_counts` for each host alone, because a large domain is paired with thousands of others.
import type { Database } from '#platform/db/database.ts';
import { join, limitTo, raw, type Sql, sql } from '#platform/db/sql.ts';
import { type HostFilter, inRanges, isInside } from './credential-reader.ts';
import type { HostRange } from './host-keys.ts';

/** Up to this many pairs of hosts are each looked up. More are found by reading all pairs of the addresses' hosts. */
const MOST_PAIRS_LOOKED_UP = 10_000;

export interface CountChange {
  /** Ids of hosts, or 0 for none. */
  email: number;
  site: number;
  datasetId: number;
  /** Negative for credentials that were removed. */
  total: number;
}

/** Whatever adds or removes credentials calls this in the same transaction. */
export async function changeCounts(corpus: Database, changes: CountChange[]): Promise<void> {
  const pairs = changes.map(({ email, site, datasetId, total }) => [email, site, datasetId, total]);
  await corpus.addToCounters('credential_counts', ['email_host_id', 'site_host_id', 'dataset_id'], 'total', pairs);
  for (const [datasetId, inDataset] of Map.groupBy(changes, (change) => change.datasetId)) {
    for (const side of ['email', 'site'] as const) {
      const totals = new Map<number, number>();
      for (const { [side]: host, total } of inDataset) if (host) totals.set(host, (totals.get(host) ?? 0) + total);
      const rows = [...totals].map(([host, total]) => [host, side, datasetId, total]);
      await corpus.addToCounters('host_counts', ['host_id', 'side', 'dataset_id'], 'total', rows);
    }
  }
}

/**
 * Credentials are counted by their address's host and again by their site's, as if each had no other.
 * Those that have both are then taken off, and counted by what the two say together.
 */
interface Tally extends Record<'emailAsked' | 'siteAsked' | 'emailInScope' | 'siteInScope', number> {
  kind: 'email' | 'site' | 'pair';
  datasetId: number;
  total: number;
}

function weightOf({ kind, emailAsked, siteAsked }: Tally, emailCounts: number, siteCounts: number): number {
  const together = (emailAsked | siteAsked) & (emailCounts | siteCounts);
  return kind === 'pair' ? together - (emailAsked & emailCounts) - (siteAsked & siteCounts) : together;
}

async function tablesOfPairs(corpus: Database, { emails, sites }: HostFilter): Promise<Sql> {
  const hostsIn = (ranges: HostRange[]): Sql =>
    sql`(SELECT COUNT(*) FROM (SELECT 1 FROM hosts WHERE ${inRanges(ranges)} ${limitTo(MOST_PAIRS_LOOKED_UP + 1)}) AS few)`;
  const pairs = await corpus.selectNumber(sql`SELECT ${hostsIn(emails)} * ${hostsIn(sites)}`);
  const counts = `credential_counts ${corpus.dialect.forcePrimaryKey('credential_counts')}`;
  const order = pairs <= MOST_PAIRS_LOOKED_UP ? ['hosts AS site', counts] : [counts, 'hosts AS site'];
  return raw(['hosts AS email', ...order].join(` ${corpus.dialect.joinInOrder} `));
}

/** Newest dataset first. A domain with millions of credentials costs no more than a small one. */
export async function countByDataset(
  corpus: Database,
  hosts: HostFilter,
  scope: HostFilter,
): Promise<{ datasetId: number; inScope: number; total: number }[]> {
  // A scope that covers the hosts says nothing more of them, and can be much the larger.
  const covering = isInside(hosts, scope) ? hosts : scope;
  const paired =
    covering === hosts
      ? hosts
      : { emails: [...hosts.emails, ...scope.emails], sites: [...hosts.sites, ...scope.sites] };
  const has = (side: 'email' | 'site', filter: HostFilter): Sql => inRanges(filter[`${side}s`], `${side}.host_key`);
  const tallyOf = (kind: Tally['kind'], source: Sql): Sql => {
    const flag = (side: 'email' | 'site', filter: HostFilter): Sql =>
      kind === side || kind === 'pair' ? has(side, filter) : raw('0');
    return sql`
      SELECT ${kind} AS kind, dataset_id AS datasetId, SUM(total) AS total,
        ${flag('email', hosts)} AS emailAsked, ${flag('site', hosts)} AS siteAsked,
        ${flag('email', covering)} AS emailInScope, ${flag('site', covering)} AS siteInScope
      FROM ${source} GROUP BY dataset_id, emailAsked, siteAsked, emailInScope, siteInScope`;
  };
  const bySide = (side: 'email' | 'site'): Sql =>
    tallyOf(
      side,
      sql`hosts AS ${raw(side)} ${raw(corpus.dialect.joinInOrder)} host_counts WHERE host_id = ${raw(side)}.id AND side = ${side} AND ${has(side, hosts)}`,
    );
  const byPair = tallyOf(
    'pair',
    sql`${await tablesOfPairs(corpus, paired)}
    WHERE email_host_id = email.id AND site_host_id = site.id AND ${has('email', paired)} AND ${has('site', paired)}`,
  );

  // One statement, so that an import cannot come between its parts.
  const tallies = await corpus.select<Tally>(join([bySide('email'), bySide('site'), byPair], ' UNION ALL '));
  return [...Map.groupBy(tallies, ({ datasetId }) => datasetId)]
    .map(([datasetId, own]) => ({
      datasetId,
      total: own.reduce((sum, each) => sum + each.total * weightOf(each, 1, 1), 0),
      inScope: own.reduce((sum, each) => sum + each.total * weightOf(each, each.emailInScope, each.siteInScope), 0),
    }))
    .filter(({ total }) => total > 0)
    .sort((a, b) => b.datasetId - a.datasetId);
}
