import type { Confidence } from '#shared/catalog/findings.ts';
import { words } from '#shared/indicators/words.ts';
import { confidenceOf } from '../../vulnerabilities/match.ts';
import type { MergedCve } from '../../vulnerabilities/merge.ts';
import { isSpelledAs, keysOf, type Spelling } from '../../vulnerabilities/product-names.ts';

const LONGEST_NAME_IN_WORDS = 6;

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
  const described = isNamed ? undefined : namesIn(`${cve.title ?? ''} ${cve.description ?? ''}`);
  const isDescribed = (keys?: string[]): boolean => keys?.some((key) => key === '' || described?.has(key)) ?? true;
  return (spellings) => {
    const named = entries.filter(({ keys }) => isSpelledAs(spellings, keys)).map(({ entry }) => entry);
    if (named.length > 0 || !described) return confidenceOf(named, {});
    const isMentioned = spellings.some(({ vendors, products }) => isDescribed(vendors) && isDescribed(products));
    return isMentioned ? 'possible' : undefined;
  };
}
