import type { ReactNode } from 'react';
import { findPhrases } from '#shared/catalog/text-query.ts';

/** Plain text, with the phrases that were searched for marked. */
export function Marked({ text, highlights = [] }: { text: string; highlights?: string[] }): ReactNode {
  let shown = 0;
  const parts = findPhrases(text, highlights).flatMap(([start, end]) => {
    const before = text.slice(shown, start);
    shown = end;
    return [before, <mark key={start}>{text.slice(start, end)}</mark>];
  });
  return [...parts, text.slice(shown)];
}
