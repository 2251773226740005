import type { SearchType } from '#shared/catalog/modules.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import { refang } from '#shared/indicators/defang.ts';
import { type RecordFilter, saying } from './record-filter.ts';
import { claimMatchers, type Matcher, matchers, tagged } from './record-query.ts';

export type SearchedKind = 'victim' | 'breach' | 'page' | 'message';

/** Which records a search module holds, and how it reads a query. */
export interface RecordModule {
  kinds: SearchedKind[];
  /** Narrows it to some of the records of those kinds. */
  only?: RecordFilter;
  /** Where a search type means something else than it does for pages and messages. */
  ownMatchers?: Partial<typeof matchers>;
  /** A detected indicator is also looked for as a phrase, unless this is set. */
  isExact?: boolean;
  /** What else plain words can find when the type is left to detection. */
  alsoByWords?: Matcher;
  hasTrends?: boolean;
}

const claims: RecordModule = {
  kinds: ['victim', 'breach', 'page', 'message'],
  ownMatchers: claimMatchers,
  hasTrends: true,
};

/** These are searched by people and by schedulers. */
export const claimModules: Record<'gm' | 'lm' | 'rm', RecordModule> = {
  gm: { ...claims, only: tagged('government') },
  lm: { ...claims, only: tagged('company') },
  rm: { ...claims, kinds: ['victim'] },
};

export interface TypedQuery {
  type: SearchType;
  /** The type was detected, so a looser reading of the query counts as well. */
  isDetected: boolean;
  query: string;
}

/** The records of a module that a query means. It refuses a query of the wrong form. */
export function filterOf(module: RecordModule, typed: TypedQuery): RecordFilter {
  const filter = readQuery(module, typed);
  return module.only ? { all: [filter, module.only] } : filter;
}

function readQuery(
  { ownMatchers, isExact, alsoByWords }: RecordModule,
  { type, isDetected, query }: TypedQuery,
): RecordFilter {
  const text = refang(query);
  const match = { ...matchers, ...ownMatchers }[type as keyof typeof matchers];
  const filter = match({ type, text });
  if (!isDetected || isExact) return filter;
  if (type === 'keyword')
    return alsoByWords && !/(^|\s)-/.test(text) ? { any: [filter, alsoByWords({ type, text })] } : filter;
  const asPhrase = saying({ wanted: [text], unwanted: [] });
  return asPhrase ? { any: [filter, asPhrase] } : filter;
}

/** A link is written in many ways, so only what follows its scheme is marked. */
export function highlightsOf({ type, query }: TypedQuery): string[] {
  if (type === 'country') return [];
  return parseTextQuery(refang(query)).wanted.map((phrase) => phrase.replace(/^https?:\/\/(www\.)?/i, ''));
}
