import { useState } from 'react';
import { type SearchAnswer, type SearchQuestion, search } from '#shared/contract/search.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';

export interface PaidPages {
  question: SearchQuestion;
  pages: SearchAnswer[];
  index: number;
}

export interface PaidSearch {
  bySegment: Record<string, PaidPages | undefined>;
  /** Consent is the caller's to ask. */
  start(question: SearchQuestion, isFromGlobal?: boolean): Promise<void>;
  turn(from: PaidPages, step: 1 | -1): Promise<void>;
}

/** Keeps each module's pages that were paid for, so that coming back to them asks for nothing more. */
export function usePaidSearch(): PaidSearch {
  const [bySegment, setBySegment] = useState<PaidSearch['bySegment']>({});
  const keep = (segment: string, paid?: PaidPages): void =>
    setBySegment((earlier) => ({ ...earlier, [segment]: paid }));
  return {
    bySegment,
    async start(question, isFromGlobal) {
      keep(question.segment);
      keep(question.segment, {
        question,
        pages: [await call(search, { ...question, isFromGlobal, consent: true })],
        index: 0,
      });
    },
    async turn({ question, pages, index: shown }, step) {
      const index = shown + step;
      if (pages[index]) return keep(question.segment, { question, pages, index });
      if (!(await askConsent('page'))) return;
      const page = await call(search, { ...question, cursor: pages[shown]?.nextCursor, consent: true });
      keep(question.segment, { question, pages: [...pages, page], index });
    },
  };
}
