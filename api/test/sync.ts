import { syncFeed } from '#core/ingest/sync.ts';

/** Downloads a feed without the waits that its publisher asks for. `changes` replace parts of its definition. */
export const syncUnpaced = ({ context }, source, changes = {}) =>
  syncFeed(context, { ...source, feed: { ...source.feed, requestGap: 0, ...changes } });
