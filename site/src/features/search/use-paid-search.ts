import { useState } from 'react';
import type { SearchType } from '#shared/catalog/modules.ts';
import { type SearchAnswer, search } from '#shared/contract/search.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';

interface Question {
  segment: string;
  type: SearchType;
  query: string;
}

interface PaidSearch {
  answer: SearchAnswer | undefined;
  pageNumber: number;
  start(question: Question): Promise<void>;
  forward(cursor: string): Promise<void>;
  back(): void;
}

/** Keeps the pages that were paid for, so that turning back and forth asks for nothing more. */
export function usePaidSearch(): PaidSearch {
  const [state, setState] = useState<{ question: Question; pages: SearchAnswer[]; index: number }>();
  return {
    answer: state?.pages[state.index],
    pageNumber: (state?.index ?? 0) + 1,
    async start(question) {
      if (!(await askConsent('search'))) return;
      setState(undefined);
      setState({ question, pages: [await call(search, { ...question, consent: true })], index: 0 });
    },
    async forward(cursor) {
      if (!state) return;
      const { question, pages } = state;
      const index = state.index + 1;
      if (pages[index]) return setState({ question, pages, index });
      if (!(await askConsent('page'))) return;
      setState({ question, pages: [...pages, await call(search, { ...question, cursor, consent: true })], index });
    },
    back: () => state && setState({ ...state, index: state.index - 1 }),
  };
}
