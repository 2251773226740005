import type { Protection } from '../contract/brand.ts';

/** Where several make the same name, the earliest here is credited. */
export const techniques = [
  'cyrillic',
  'homoglyph',
  'plural',
  'repetition',
  'omission',
  'transposition',
  'vowel-swap',
  'hyphenation',
  'subdomain',
  'addition',
  'replacement',
  'insertion',
  'bitsquatting',
  'tld-swap',
  'dictionary',
  'various',
] as const;
export type Technique = (typeof techniques)[number];

/** How a name that was not generated resembles a brand. `target` is a feed's own word for whom a page imitates. */
export const resemblances = ['keyword', 'confusable', 'misspelt', 'provider', 'target', 'manual'] as const;
export type Resemblance = (typeof resemblances)[number];

export const lookalikeOrigins = ['generated', 'feed', 'certificate', 'manual'] as const;
export type LookalikeOrigin = (typeof lookalikeOrigins)[number];

/** What the latest look-up said. `unknown` is a failure of the resolver. */
export const dnsStates = ['unchecked', 'registered', 'not_in_dns', 'wildcard', 'unknown'] as const;
export type DnsState = (typeof dnsStates)[number];

export const takedownStatuses = ['draft', 'sent', 'acknowledged', 'removed', 'refused'] as const;
export type TakedownStatus = (typeof takedownStatuses)[number];

export const lookalikeViews = ['likely', 'listed', 'site', 'mail', 'takedown', 'weak', 'ignored'] as const;
export type LookalikeView = (typeof lookalikeViews)[number];

/** What is tracked, each with the event for its becoming true, and false. */
export const trackedFacts = {
  isListed: ['listed', 'delisted'],
  isRegistered: ['registered', 'unregistered'],
  hasAddress: ['address', 'no-address'],
  hasMail: ['mail', 'no-mail'],
  servesSite: ['site', 'no-site'],
  asksForPassword: ['login', 'no-login'],
} as const;
export type TrackedFact = keyof typeof trackedFacts;

export const lookalikeEventTypes = [
  ...Object.values(trackedFacts).flat(),
  'found',
  'certificate',
  'unknown',
  'wildcard',
  'ignored',
  'restored',
  ...takedownStatuses,
] as const;
export type LookalikeEventType = (typeof lookalikeEventTypes)[number];

export const brandFindingKinds = ['lookalike'] as const;

export const brandReasons = [
  'lookalike-generated',
  'lookalike-keyword',
  'lookalike-confusable',
  'lookalike-misspelt',
  'lookalike-provider',
  'lookalike-target',
  'lookalike-manual',
  'lookalike-weak',
  'lookalike-lure',
  'lookalike-listed',
  'lookalike-registered',
  'lookalike-recent',
  'lookalike-mail',
  'lookalike-site',
  'lookalike-named',
  'lookalike-login',
  'lookalike-certificate',
  'lookalike-gone',
  'lookalike-wildcard',
  'lookalike-own-servers',
] as const;
export type BrandReason = (typeof brandReasons)[number];

export const brandActivity = [
  'lookalikeAdded',
  'lookalikeChecked',
  'lookalikesChecked',
  'lookalikesExported',
  'lookalikeAllowed',
  'lookalikeDisallowed',
  'takedownDrafted',
  'takedownUpdated',
] as const;

/** "Nothing found" is said only when something has looked. */
export function whyNoLookalikes({ names, domains, feeds }: Protection): 'noNames' | 'failing' | 'noSource' | 'nothing' {
  if (names.length === 0) return 'noNames';
  if (feeds.outcome === 'source_failing') return 'failing';
  const hasSwept = [...names, ...domains].some(({ sweep }) => sweep?.finishedAt);
  return feeds.outcome === 'no_source' && !hasSwept ? 'noSource' : 'nothing';
}
