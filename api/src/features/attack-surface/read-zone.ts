import pMap from 'p-map';
import type { Asset, Zone } from '#core/attack-surface/assets.ts';
import { lookUpDns } from '#core/lookups/dns.ts';
import { lookUpMailHygiene } from '#core/lookups/mail-hygiene.ts';
import type { Context } from '#platform/context.ts';
import type { RelatedHost } from '#shared/contract/attack-surface.ts';
import { resolveHost } from './resolve-host.ts';
import { ScanStopped } from './scan-stopped.ts';

const MAX_SERVERS = 16;
const MAX_WILDCARDS = 50;
const WILDCARDS_AT_ONCE = 8;

export const shortestFirst = (a: string, b: string): number => a.length - b.length || a.localeCompare(b);

/** Where a look-up fails, what was known stays. */
export async function readZone(
  context: Context,
  { domain, zone: earlier }: Asset,
  hadAddress: boolean,
): Promise<Pick<Zone, 'servers' | 'mail'> & { isMailStale: boolean }> {
  const records = await lookUpDns(context, domain);
  if (records.state !== 'found' && records.state !== 'not_found') throw new ScanStopped('scan_dns_failed');
  // A domain that has left DNS altogether has lapsed or broken, and nothing on it was fixed.
  const wasInDns = earlier?.servers.length || hadAddress;
  if (records.state === 'not_found' && wasInDns) throw new ScanStopped('scan_dns_failed');
  const servers = (['MX', 'NS'] as const).flatMap((by): RelatedHost[] => {
    const values = records.state === 'found' ? records.data.records.find(({ type }) => type === by)?.values : [];
    if (!values) return earlier?.servers.filter((server) => server.by === by) ?? [];
    const names = values.map((value) => value.replace(/^\d+ /, '').toLowerCase()).filter((name) => name !== '.');
    return names.slice(0, MAX_SERVERS).map((name) => ({ name, by, of: domain }));
  });

  const answer = await lookUpMailHygiene(context, domain);
  const unknown = { records: [], policy: 'unknown' as const };
  const { spf, dmarc } = answer.state === 'found' ? answer.data : { spf: unknown, dmarc: unknown };
  const mail = {
    spf: spf.policy === 'unknown' ? (earlier?.mail.spf ?? spf) : spf,
    dmarc: dmarc.policy === 'unknown' ? (earlier?.mail.dmarc ?? dmarc) : dmarc,
  };
  return { servers, mail, isMailStale: spf.policy === 'unknown' || dmarc.policy === 'unknown' };
}

/** Its guesses are left out as echoes, so the wildcard itself must carry the problem. */
export async function findDanglingWildcards(
  context: Context,
  asset: Asset,
  parents: Iterable<string>,
  signal: AbortSignal,
): Promise<Zone['danglingWildcards']> {
  const earlier = asset.zone?.danglingWildcards ?? [];
  const found = [...parents].map((parent) => `*.${parent}`).sort(shortestFirst);
  const names = [...new Set([...earlier.map(({ name }) => name), ...found])].slice(0, MAX_WILDCARDS);
  const check = (name: string): Promise<Zone['danglingWildcards']> =>
    resolveHost(context.resolver, name).then(
      ({ alias, isDangling }) => (alias && isDangling ? [{ name, alias }] : []),
      () => earlier.filter((known) => known.name === name),
    );
  const all = (await pMap(names, check, { concurrency: WILDCARDS_AT_ONCE, signal })).flat();
  // One record also answers for every level below it.
  return all.filter(
    ({ name, alias }) =>
      !all.some((above) => above.name !== name && above.alias === alias && name.endsWith(above.name.slice(1))),
  );
}
