import type { Confidence } from '#shared/catalog/findings.ts';
import { words } from '#shared/indicators/words.ts';
import { confidenceOf } from '../../vulnerabilities/match.ts';
import type { MergedCve } from '../../vulnerabilities/merge.ts';
import { isSpelledAs, keysOf, type Spelling } from '../../vulnerabilities/product-names.ts';

const LONGEST_NAME_IN_WORDS = 6;

/** What other software is written in or for, and is therefore named in thousands of descriptions. */
const PLATFORM =
  /(?<=(\bfor |\bon |\.)?)\b(?:wordpress|woocommerce|drupal|joomla|jenkins|php|java|python|node\.js|linux|windows|android|mysql)\b/gi;
const OWN_VERSION = /^(?: (?:core|kernel|versions?))?,? (?:v?\d|before|through|prior|up to|<)/i;

/** A platform counts only where the text goes on to its own version: not in `index.php` or "a plugin for WordPress". */
function withoutPlatforms(text: string): string {
  return text.replace(PLATFORM, (name: string, lead: string | undefined, index: number) =>
    !lead && OWN_VERSION.test(text.slice(index + name.length, index + name.length + 20)) ? name : '',
  );
}

/** The keys of all that could be a name in the text: every short run of whole words. */
function namesIn(text: string): Set<string> {
  const parts = words(text.replaceAll('+', ' plus '));
  const lengths = Array.from({ length: LONGEST_NAME_IN_WORDS }, (_, index) => index + 1);
  return new Set(parts.flatMap((_, start) => lengths.map((length) => parts.slice(start, start + length).join(''))));
}

/** Returns a test for whether this CVE concerns a vendor or product. */
export function matcherFor(cve: MergedCve): (spellings: Spelling[]) => Confidence | undefined {
  if (cve.isRejected) return () => undefined;
  const entries = cve.affected.map((entry) => ({ entry, keys: keysOf(entry) }));
  // A new CVE often has nothing but its description for weeks.
  const isNamed = entries.some(({ keys }) => keys.every(Boolean));
  const described = isNamed ? undefined : namesIn(withoutPlatforms(`${cve.title ?? ''} ${cve.description ?? ''}`));
  const isDescribed = (keys?: string[]): boolean => keys?.some((key) => key === '' || described?.has(key)) ?? true;
  return (spellings) => {
    const named = entries.filter(({ keys }) => isSpelledAs(spellings, keys)).map(({ entry }) => entry);
    if (named.length > 0 || !described) return confidenceOf(named, {});
    const isMentioned = spellings.some(({ vendors, products }) => isDescribed(vendors) && isDescribed(products));
    return isMentioned ? 'possible' : undefined;
  };
}
