import type { Locale } from '#shared/catalog/locales.ts';
import { wordsFor } from './messages.ts';

/** What only the server words, and what public islands are handed as a prop. */
export const LEFT_OUT = [
  'letters',
  'pdf',
  'spreadsheet',
  'home',
  'checker',
  'checkerPages',
  'publications',
  'reports.pdf',
  'brand.letter',
  'palette.words',
];

export function islandMessages(locale: Locale): Record<string, string> {
  return Object.fromEntries(
    Object.entries(wordsFor(locale, ['']).messages).filter(
      ([key]) => !LEFT_OUT.some((start) => key.startsWith(`${start}.`)),
    ),
  );
}
