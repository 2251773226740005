import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import type { Source } from '#core/ingest/source.ts';
import { DAY } from '#platform/time.ts';
import { parseRansomPosts } from '../ransom-post.ts';

export const source: Source = {
  id: 'ransomwatch',
  title: 'ransomwatch',
  module: import.meta.url,
  yields: 'victim',
  read: eachTextFile(parseRansomPosts),
  feed: {
    url: 'https://ransomwhat.telemetry.ltd/posts.json',
    // The project is a frozen archive.
    interval: 7 * DAY,
    mayBeQuiet: true,
    licence: 'Unlicense',
    homepage: 'https://github.com/joshhighet/ransomwatch',
    fetch: fetchWholeFile,
  },
};
