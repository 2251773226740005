import type { Context } from '#platform/context.ts';
import { isAllowedAddress } from '#platform/net/address-guard.ts';
import { isHiddenService } from '#platform/net/resolver.ts';
import type { LookupId, NoAnswer } from '#shared/contract/lookups.ts';
import { normaliseIp } from '#shared/indicators/address.ts';
import { normaliseDomain } from '#shared/indicators/domain.ts';
import { type FeedSettings, loadFeedSettings } from '../ingest/feeds.ts';

/** These are nobody's network, so asking about them gives nothing away. */
const DOCUMENTATION_RANGES = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24', '2001:db8::/32'];
const INTERNAL_NAME = /\.(local|localhost|internal|lan|home|corp|arpa)$/;

export const lookupServices: Record<
  LookupId,
  { title: string; url?: string; homepage?: string; hasConditions?: boolean }
> = {
  dns: { title: 'DNS' },
  rdap: { title: 'RDAP', url: 'https://data.iana.org/rdap/', homepage: 'https://data.iana.org/rdap/' },
  crtsh: { title: 'crt.sh', url: 'https://crt.sh/', homepage: 'https://crt.sh/' },
  internetdb: {
    title: 'Shodan InternetDB',
    url: 'https://internetdb.shodan.io/',
    homepage: 'https://internetdb.shodan.io/',
    hasConditions: true,
  },
};

export type Answer<Data> = { state: 'found'; data: Data } | NoAnswer;

/** Ends a look-up early with this answer. */
export class Unanswered extends Error {
  readonly answer: NoAnswer;

  constructor(state: NoAnswer['state'], problem?: NoAnswer['problem'], httpStatus?: number) {
    super(problem ?? state);
    this.answer = { state, problem, httpStatus };
  }
}

export const loadLookupSettings = (context: Context, id: LookupId): Promise<FeedSettings> =>
  loadFeedSettings(context, { id, feed: lookupServices[id] });

/** Whether a host is one that no outside service may hear of. So is anything that is not a host. */
export function isWithheld(host: string): boolean {
  const address = normaliseIp(host);
  if (address) return !isAllowedAddress(address, DOCUMENTATION_RANGES);
  const name = normaliseDomain(host);
  return !name || isHiddenService(name) || INTERNAL_NAME.test(name);
}

/** The one gate of every look-up. `ask` is given the service's address. */
export async function askService<Data>(
  context: Context,
  id: LookupId,
  host: string,
  ask: (base: string) => Promise<Data>,
): Promise<Answer<Data>> {
  if (isWithheld(host)) return { state: 'withheld' };
  const { enabled, url } = await loadLookupSettings(context, id);
  if (!enabled) return { state: 'off' };
  try {
    return { state: 'found', data: await ask(url) };
  } catch (error) {
    if (error instanceof Unanswered) return error.answer;
    throw error;
  }
}
