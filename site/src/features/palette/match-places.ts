import type { Place } from './entries.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const beginsWords = (text: string, typed: string[]): boolean =>
  typed.every((start) => wordsOf(text).some((word) => word.startsWith(start)));

/** Each typed word must begin one of a page's. Its own title counts before its other words. */
export function matchPlaces(places: Place[], query: string): Place[] {
  const typed = wordsOf(query);
  if (typed.length === 0) return [];
  const rankOf = ({ title, words, within = '' }: Place): number =>
    [
      wordsOf(title).join(' ') === typed.join(' '),
      wordsOf(title).join(' ').startsWith(typed.join(' ')),
      beginsWords(title, typed),
      beginsWords(`${title} ${words}`, typed),
      beginsWords(`${title} ${words} ${within}`, typed),
    ].indexOf(true);
  return places.filter((place) => rankOf(place) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}
