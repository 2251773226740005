import { join, type Sql, sql } from '#platform/db/sql.ts';
import { domainKey, domainRange, exactRange, type HostRange, ipKey, webHostKey } from '../intel/host-keys.ts';
import { hostOf, identityLabel, type ThreatIndicator } from './indicator.ts';
import { isSharedHost } from './shared-hosts.ts';

// Each function that returns `Sql` here, but for the last, selects ids of threats as `threat_id`.

export const labelled = (labels: string[]): Sql =>
  sql`SELECT DISTINCT threat_id FROM threat_labels WHERE label IN (${labels})`;

export const inHostRange = ({ from, to }: HostRange): Sql =>
  sql`SELECT id AS threat_id FROM threats WHERE host_key BETWEEN ${from} AND ${to}`;

/** A host with the names under it. */
export function rangeOf(host: string): HostRange {
  const address = ipKey(host);
  return address ? exactRange(address) : domainRange(host.replace(/^www\.(?=.+\.)/, ''));
}

/** A link is also found without its query, but not on a shared host, where that may name the user. */
export function sameIndicator(indicator: ThreatIndicator): Sql {
  const hasOwnPage = indicator.type === 'url' && !isSharedHost(hostOf(indicator) ?? '');
  const values = [indicator.value, ...(hasOwnPage ? [indicator.value.replace(/\?.*/, '')] : [])];
  return labelled(values.map((value) => identityLabel({ ...indicator, value })));
}

/** The domains above a host, up to the first that is shared. */
function parentsOf(host: string): string[] {
  const parent = host.slice(host.indexOf('.') + 1);
  return !parent.includes('.') || isSharedHost(parent) ? [] : [parent, ...parentsOf(parent)];
}

/** What accuses a host as a whole: its own listing, with or without `www`, or that of a domain above it. */
export function accusingHost(host: string): Sql {
  const bare = host.replace(/^www\./, '');
  const own = [bare, `www.${bare}`].flatMap((name) => webHostKey(name) ?? []);
  const above = ipKey(host) || isSharedHost(host) ? [] : parentsOf(host).map(domainKey);
  return sql`SELECT id AS threat_id FROM threats WHERE host_key IN (${[...own, ...above]}) AND lists_host = 1
    AND (type = 'domain' OR host_key IN (${own}))`;
}

/** For a link, itself and what accuses its host. For a host, all that is on it or under it too. */
export function concerning(indicator: ThreatIndicator): Sql {
  const host = hostOf(indicator);
  if (!host) return sameIndicator(indicator);
  return join(
    [indicator.type === 'url' ? sameIndicator(indicator) : inHostRange(rangeOf(host)), accusingHost(host)],
    ' UNION ',
  );
}

/** Selects the `domainKey` of each host in the range that is itself listed. A shared host never is. */
export const listedHostKeys = ({ from, to }: HostRange): Sql =>
  sql`SELECT host_key FROM threats WHERE host_key BETWEEN ${from} AND ${to} AND lists_host = 1 AND host_key NOT LIKE 'ip:%'`;
