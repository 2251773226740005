import { refang } from '../indicators/defang.ts';
import { domainFromInput, hasKnownSuffix } from '../indicators/domain.ts';
import type { IndicatorType } from '../indicators/indicator.ts';
import { detectIndicator } from '../indicators/parse.ts';
import type { SearchModule, SearchType } from './modules.ts';

/** The types that can stand in for one that a module lacks, the closest first. */
const standIns: Partial<Record<IndicatorType, SearchType[]>> = {
  tor: ['torurl', 'domain'],
  i2p: ['i2purl', 'domain'],
  torurl: ['url'],
  i2purl: ['url'],
  telegram: ['telegram.user'],
};

function typeOfText(query: string): IndicatorType | undefined {
  const text = refang(query);
  const detected = detectIndicator(text)?.type;
  // A suffix such as go.id, and an email domain such as @example.com, are no indicators but can be searched for.
  const name = /^[@.]?[^\s/@]+$/.test(text) ? domainFromInput(text) : undefined;
  if (!name || !hasKnownSuffix(name)) return detected;
  return text.startsWith('@') ? 'email' : (detected ?? 'domain');
}

/** What `all` means for this query in this module. */
export function detectSearchType({ types }: SearchModule, query: string): SearchType {
  const detected = typeOfText(query);
  const candidates: SearchType[] = detected ? [detected, ...(standIns[detected] ?? [])] : [];
  return candidates.find((type) => types.includes(type)) ?? 'keyword';
}
