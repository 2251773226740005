import ipaddr from 'ipaddr.js';
import type { Resolver } from '#platform/net/resolver.ts';
import { SECOND } from '#platform/time.ts';
import type { Spf } from '#shared/contract/lookups.ts';
import { isWithheld } from './services.ts';

// The rules are those of RFC 7208.
const MAX_LOOKUPS = 10;
const TIME_LIMIT = 15 * SECOND;
const MODIFIER = /^[a-z][\w.-]*=/;
const MECHANISM = /^([+~?-]?)(all$|(?:include|exists|ip4|ip6)(?=:.)|(?:a|mx|ptr)(?=$|[:/].)):?(.*)/;
const POLICIES: Record<string, Spf['policy']> = { '-': 'fail', '~': 'softfail', '?': 'neutral' };

type Verdict = Omit<Spf, 'records'>;

interface Mechanism {
  policy: Spf['policy'];
  name: string;
  value: string;
}

interface Walk {
  resolver: Resolver;
  lookups: number;
  deadline: number;
}

const spfRecords = async (resolver: Resolver, domain: string): Promise<string[]> =>
  (await resolver.txt(domain)).filter((record) => /^v=spf1( |$)/i.test(record));

function readMechanism(term: string): Mechanism | undefined {
  const [, qualifier = '', name, value = ''] = MECHANISM.exec(term) ?? [];
  const family = name === 'ip4' ? ipaddr.IPv4 : name === 'ip6' ? ipaddr.IPv6 : undefined;
  if (!name || (family && !family.isValid(value) && !family.isValidCIDR(value))) return undefined;
  return { policy: POLICIES[qualifier] ?? 'pass', name, value };
}

async function follow(walk: Walk, target: string): Promise<Verdict> {
  const domain = target.replace(/\.$/, '');
  // A name with a macro differs for each message, so it is withheld too.
  if (isWithheld(domain)) return { policy: domain.includes('%') ? 'neutral' : 'broken_reference', decidedBy: domain };
  const records = Date.now() < walk.deadline && (await spfRecords(walk.resolver, domain).catch(() => undefined));
  if (!records) return { policy: 'unknown', decidedBy: domain };
  const { policy, decidedBy = domain } = await evaluate(walk, records);
  if (policy === 'too_many_lookups') return { policy };
  return { policy: ['missing', 'several', 'invalid'].includes(policy) ? 'broken_reference' : policy, decidedBy };
}

/** What the records do with a sender that none of them names. */
async function evaluate(walk: Walk, [record, another]: string[]): Promise<Verdict> {
  if (!record || another) return { policy: record ? 'several' : 'missing' };
  const terms = record.toLowerCase().split(' ').filter(Boolean).slice(1);
  const mechanisms = terms.filter((term) => !MODIFIER.test(term)).map(readMechanism);
  const [redirect, secondRedirect] = terms.filter((term) => term.startsWith('redirect='));
  if (secondRedirect || !mechanisms.every((mechanism) => mechanism !== undefined)) return { policy: 'invalid' };

  for (const { policy, name, value } of mechanisms) {
    if (name === 'all' || (name.startsWith('ip') && value.endsWith('/0') && policy === 'pass')) return { policy };
    if (!name.startsWith('ip') && ++walk.lookups > MAX_LOOKUPS) return { policy: 'too_many_lookups' };
    if (name !== 'include') continue;
    const included = await follow(walk, value);
    if (included.policy === 'pass') return { ...included, policy };
    if (!Object.values(POLICIES).includes(included.policy)) return included;
  }
  if (!redirect) return { policy: 'neutral' };
  if (++walk.lookups > MAX_LOOKUPS) return { policy: 'too_many_lookups' };
  const target = redirect.slice('redirect='.length);
  return target.includes('%') ? { policy: 'unknown', decidedBy: target } : follow(walk, target);
}

/** Throws when the domain's own records cannot be read. */
export async function readSpf(resolver: Resolver, domain: string): Promise<Spf> {
  const walk = { resolver, lookups: 0, deadline: Date.now() + TIME_LIMIT };
  const records = await spfRecords(resolver, domain);
  return { records, ...(await evaluate(walk, records)) };
}
