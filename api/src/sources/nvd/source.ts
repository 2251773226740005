import { eachTextFile } from '#core/ingest/each-text-file.ts';
import type { Source } from '#core/ingest/source.ts';
import { ExplainedError } from '#platform/errors.ts';
import { HOUR, SECOND } from '#platform/time.ts';
import { API_URL, fetchNvd } from './fetch.ts';
import { verifyIfMetaBeside } from './meta.ts';
import { parseNvd } from './parse.ts';

export const source: Source = {
  id: 'nvd',
  title: 'NVD',
  module: import.meta.url,
  yields: 'cve',
  async *read(files, options) {
    const feeds = files.filter(({ name }) => !name.endsWith('.meta'));
    if (feeds.length === 0) throw new ExplainedError('a .meta file is only a checksum; import the feed beside it');
    for (const feed of feeds) await verifyIfMetaBeside(feed);
    yield* eachTextFile(parseNvd)(feeds, options);
  },
  feed: {
    url: API_URL,
    key: 'optional',
    interval: 2 * HOUR,
    // NVD allows 5 requests in 30 seconds, or 50 with a key.
    requestGap: (hasKey) => (hasKey ? 0.65 : 6.5) * SECOND,
    throttledStatuses: [403, 503],
    licence: 'Public domain',
    homepage: 'https://nvd.nist.gov/',
    fetch: fetchNvd,
  },
};
