import type { Context } from '#platform/context.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';
import { isRestricted } from '../../intel/restricted.ts';
import { deservesFinding } from '../finding.ts';
import { listingsOf } from '../listings.ts';
import type { Lookalike, UnsavedLookalike } from '../lookalikes.ts';
import { keyOf } from '../names/brand-names.ts';
import type { Protection } from '../protection.ts';
import { lookUpContacts } from './contacts.ts';
import { type Observation, observeDns } from './dns.ts';
import { observeHomePage } from './home-page.ts';
import { record } from './record.ts';

const CONTACTS_KEEP_FOR = 7 * DAY;

export interface CheckOptions {
  signal?: AbortSignal;
  isFirstRun?: boolean;
  /** A weak match from a feed is looked up only when someone asks. */
  isAsked?: boolean;
  /** What the caller has just seen. With a `dnsState`, DNS is not asked again. */
  known?: Observation;
}

async function observeOutside(
  context: Context,
  protection: Protection,
  lookalike: UnsavedLookalike,
  { signal, known, isAsked }: CheckOptions,
): Promise<Observation> {
  const { host, origin, isSample, isStrong, contacts } = lookalike;
  if (!host || isSample || (origin === 'feed' && !isStrong && !isAsked)) return {};
  const dns = known?.dnsState ? known : await observeDns(context, protection, host, lookalike.records);
  if (!dns) return {};
  const seen = { ...dns, checkedAt: new Date() };
  // Hosting services answer for every name, so there only the page can tell. A generated name has no claim to one.
  const isMade = dns.dnsState === 'wildcard' && (origin !== 'generated' || lookalike.isListed);
  if (dns.hasAddress || isMade)
    Object.assign(
      seen,
      await observeHomePage(context, dns.host ?? host, keyOf(lookalike.brand), lookalike.page, signal),
    );

  // A weak resemblance is believed once the page names the brand and asks for a password.
  if (seen.asksForPassword && seen.page?.namesBrand) seen.isStrong = true;

  const now = { ...lookalike, ...known, ...seen };
  const isFresh = contacts && Date.now() - Date.parse(contacts.askedAt) < CONTACTS_KEEP_FOR && lookalike.isRegistered;
  const needsContacts = dns.isRegistered && deservesFinding(now) && !isFresh;
  return needsContacts ? { ...seen, contacts: await lookUpContacts(context, now) } : seen;
}

/** Checks a lookalike as far as the operator's switches allow. With all of them off, it only rereads the feeds. */
export async function checkLookalike(
  context: Context,
  protection: Protection,
  lookalike: Lookalike,
  options: CheckOptions = {},
): Promise<void> {
  const outside = await observeOutside(context, protection, lookalike.get(), options);
  const listings = await listingsOf(context.corpus, lookalike);
  const isListed = listings.length > 0;
  const isAwaited = outside.dnsState === 'unknown' || ['sent', 'acknowledged'].includes(lookalike.takedownStatus ?? '');
  const seen = {
    ...options.known,
    ...outside,
    isListed,
    isRestricted: isListed ? listings.every(isRestricted) : lookalike.isRestricted,
    nextCheckAt: fromNow(isAwaited ? 6 * HOUR : DAY),
  };
  await record(context.db, lookalike, seen, { isFirstRun: options.isFirstRun, listedBy: listings[0]?.[1] });
}
