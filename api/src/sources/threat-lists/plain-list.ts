import type { TextParser } from '#core/ingest/each-text-file.ts';
import type { Parsed } from '#core/ingest/source.ts';
import type { ThreatIndicator } from '#core/threats/indicator.ts';
import { ExplainedError } from '#platform/errors.ts';
import { splitLines } from '#platform/files/lines.ts';
import { threatRecord } from './rows.ts';

const MAX_LINE = 8192;

/** Live phishing, one to a line and with no dates: an entry is first seen when it is first read. */
export function phishingList(read: (line: string) => ThreatIndicator | undefined, reason: string): TextParser {
  return async function* (text) {
    let [position, entries] = [0, 0];
    for await (const lines of splitLines(text, MAX_LINE)) {
      const parsed: Parsed = { items: [], rejections: [] };
      for (const line of lines.map((each) => each.trim())) {
        position++;
        if (line === '' || line.startsWith('#')) continue;
        // An error body may name an innocent site on a line of its own.
        const isFirst = entries++ === 0;
        if (isFirst && /^[<{[]/.test(line)) throw new ExplainedError('this is markup or JSON, not a list');
        const indicator = read(line.replace(/^"(.*)"$/, '$1'));
        if (isFirst && !indicator && /\s/.test(line))
          throw new ExplainedError('it starts with a sentence, not an entry of a list');
        if (indicator)
          parsed.items.push(threatRecord(undefined, undefined, { feed: 'phishing', ...indicator, status: 'online' }));
        else parsed.rejections.push({ position, reason });
      }
      yield parsed;
    }
    if (entries === 0) throw new ExplainedError('the list has no entries');
  };
}
