import type { Reason } from '#shared/contract/findings.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { isUnder, splitDomain } from '#shared/indicators/domain.ts';
import { words } from '#shared/indicators/words.ts';
import type { Profile } from '../watches.ts';

export type Match = Reason & { code: 'domain-named' | 'name-equal' | 'name-inside' };

interface NamedParty {
  /** Absent when the name is masked: a mask confirms nothing. */
  name: string | undefined;
  domains: string[];
}

/** Returns a test for whether a record's victim is this organisation, giving the strongest reason. */
export function matcherFor(
  profile: Pick<Profile, 'name' | 'brands' | 'domains'>,
): (party: NamedParty) => Match | undefined {
  const toName = (value: string): { value: string; parts: string[] } => ({ value, parts: companyWords(value) });
  const brands = profile.brands.map(toName).filter(({ parts }) => parts.length > 0);
  // The organisation's own name may be ordinary words that nobody chose as a keyword, so it must match whole.
  const names = [...brands, toName(profile.name)].filter(({ parts }) => parts.length > 0);

  return ({ name = '', domains }) => {
    const domain = profile.domains.find((own) => domains.some((named) => isUnder(named, own)));
    if (domain) return { code: 'domain-named', value: domain };

    const spellings = [
      companyWords(name).join(''),
      ...domains.map((named) => words(splitDomain(named).label).join('')),
    ];
    const equal = names.find(({ parts }) => spellings.includes(parts.join('')));
    if (equal) return { code: 'name-equal', value: equal.value };

    const text = ` ${words(name).join(' ')} `;
    const inside = brands.find(({ parts }) => text.includes(` ${parts.join(' ')} `));
    return inside && { code: 'name-inside', value: inside.value };
  };
}
