import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { splitLines } from '#platform/files/lines.ts';
import { DAY } from '#platform/time.ts';
import { normaliseDomain } from '#shared/indicators/domain.ts';

async function* parse(text: AsyncIterable<string>): AsyncGenerator<Parsed> {
  let position = 0;
  for await (const lines of splitLines(text, 300)) {
    const parsed: Parsed = { items: [], rejections: [] };
    for (const line of lines) {
      position++;
      if (/^\s*(#|$)/.test(line)) continue;
      const host = normaliseDomain(line);
      if (host) parsed.items.push({ kind: 'threat', identity: host, happenedAt: new Date(), data: { host } });
      else parsed.rejections.push({ position, reason: 'not_a_domain' });
    }
    yield parsed;
  }
}

export const source: Source = {
  id: 'phishing-database',
  title: 'Phishing.Database',
  module: import.meta.url,
  yields: 'threat',
  read: eachTextFile(parse),
  feed: {
    url: 'https://phish.co.za/latest/phishing-domains-ACTIVE.txt',
    interval: DAY,
    licence: 'MIT',
    homepage: 'https://github.com/Phishing-Database/Phishing.Database',
    fetch: fetchWholeFile,
  },
};
