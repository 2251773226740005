import type { Resolver } from '#platform/net/resolver.ts';
import type { Dmarc } from '#shared/contract/lookups.ts';
import { splitDomain } from '#shared/indicators/domain.ts';

// The rules are those of RFC 7489.
const POLICIES = ['reject', 'quarantine', 'none'] as const;

const dmarcRecords = async (resolver: Resolver, domain: string): Promise<string[]> =>
  (await resolver.txt(`_dmarc.${domain}`)).filter((record) => /^[vV] *= *DMARC1 *(;|$)/.test(record));

function evaluate([record, another]: string[], isInherited: boolean): Omit<Dmarc, 'records'> {
  if (!record || another) return { policy: record ? 'several' : 'missing' };
  const pairs = record.toLowerCase().split(';');
  const tags = Object.fromEntries(pairs.map((pair) => pair.split('=', 2).map((side) => side.trim())));
  const { p, sp = p, pct = '', rua = '' }: Record<string, string | undefined> = tags;
  const [own, ofSubdomains] = [p, sp].map((value) => POLICIES.find((policy) => policy === value));
  const hasReports = rua.includes('mailto:');
  // A record with no valid policy still counts as `none` if it asks for reports.
  if (!own || !ofSubdomains) return hasReports ? { policy: 'none', hasReports } : { policy: 'invalid' };
  return {
    policy: isInherited ? ofSubdomains : own,
    percent: /^\d{1,2}$/.test(pct) ? Number(pct) : 100,
    hasReports,
    leavesSubdomainsOpen: !isInherited && own !== 'none' && ofSubdomains === 'none',
  };
}

/** The domain's own policy, or else its registrable domain's. Throws when either cannot be read. */
export async function readDmarc(resolver: Resolver, domain: string): Promise<Dmarc> {
  const own = await dmarcRecords(resolver, domain);
  const { registrable } = splitDomain(domain);
  const inherited = own.length === 0 && registrable !== domain ? await dmarcRecords(resolver, registrable) : [];
  return inherited.length > 0
    ? { records: inherited, inheritedFrom: registrable, ...evaluate(inherited, true) }
    : { records: own, ...evaluate(own, false) };
}
