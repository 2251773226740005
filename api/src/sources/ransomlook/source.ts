import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import type { Source } from '#core/ingest/source.ts';
import { HOUR } from '#platform/time.ts';
import { parseRansomPosts } from '../ransom-post.ts';

export const source: Source = {
  id: 'ransomlook',
  title: 'RansomLook',
  module: import.meta.url,
  yields: 'victim',
  read: eachTextFile(parseRansomPosts),
  feed: {
    // Far more than an hour's posts, so that some days of downtime leave no gap.
    url: 'https://www.ransomlook.io/api/recent/500',
    interval: HOUR,
    licence: 'CC BY 4.0',
    homepage: 'https://www.ransomlook.io',
    fetch: fetchWholeFile,
  },
};
