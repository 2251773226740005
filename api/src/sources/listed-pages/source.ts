import type { FeedDefinition } from '#core/ingest/feed-definition.ts';
import type { Source } from '#core/ingest/source.ts';
import { ExplainedError } from '#platform/errors.ts';
import { HOUR, MINUTE, SECOND } from '#platform/time.ts';
import { source as documents } from '../documents/source.ts';
import { crawl, parseSite } from './crawl.ts';

const fetchSites: FeedDefinition['fetch'] = async function* (tools) {
  for (const target of tools.targets) {
    try {
      const site = parseSite(target);
      if (!site) throw new ExplainedError('this is not an address');
      yield { path: await tools.save(crawl(site, tools)), label: `${site.start.host}.jsonl`, cursor: {} };
    } catch (error) {
      await tools.skip(target, error);
    }
  }
};

export const source: Source = {
  id: 'listed-pages',
  title: 'Listed pages',
  module: import.meta.url,
  yields: 'page',
  read: documents.read,
  feed: {
    targets: {
      example: 'http://example.onion/news depth=1',
      holdsNoKeys: true,
      isValid: (entry) => parseSite(entry) !== undefined,
    },
    interval: 6 * HOUR,
    shortestInterval: MINUTE,
    requestGap: SECOND,
    licence: "Each site's own",
    fetch: fetchSites,
  },
};
