import { words } from '../indicators/words.ts';

export interface TextQuery {
  wanted: string[];
  unwanted: string[];
}

/** Words and "quoted phrases", each of which a `-` before it excludes. Nothing else in a query is syntax. */
export function parseTextQuery(query: string): TextQuery {
  const parsed: TextQuery = { wanted: [], unwanted: [] };
  for (const [, minus, phrase, word] of query
    .replace(/[“”]/g, '"')
    .matchAll(/(-(?=["\p{L}\p{N}]))?(?:"([^"]+)"|(\S+))/gu))
    parsed[minus ? 'unwanted' : 'wanted'].push(phrase ?? word ?? '');
  return parsed;
}

export type Span = [start: number, end: number];

/** Where a text has one of the phrases, by the index's own idea of a word. The spans are in order and apart. */
export function findPhrases(text: string, phrases: string[], limit = 200): Span[] {
  const sought = phrases.map(words).filter((phrase) => phrase.length > 0);
  const longest = sought.reduce((most, { length }) => Math.max(most, length), 0);
  const recent: { word: string; start: number }[] = [];
  const spans: Span[] = [];
  for (const { 0: run, index } of longest > 0 ? text.matchAll(/[\p{L}\p{N}\p{M}]+/gu) : []) {
    for (const word of words(run)) {
      if (recent.push({ word, start: index }) > longest) recent.shift();
      for (const phrase of sought) {
        if (!phrase.every((each, place) => recent.at(place - phrase.length)?.word === each)) continue;
        let start = recent.at(-phrase.length)?.start ?? index;
        while ((spans.at(-1)?.[1] ?? -1) >= start) start = Math.min(start, spans.pop()?.[0] ?? start);
        spans.push([start, index + run.length]);
      }
    }
    if (spans.length >= limit) break;
  }
  return spans;
}
