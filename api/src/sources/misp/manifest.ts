import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { StatusError } from '#core/ingest/download.ts';
import type { FeedDefinition } from '#core/ingest/feed-definition.ts';
import { field } from '#core/ingest/json-feed.ts';
import { ExplainedError } from '#platform/errors.ts';
import { decodeText } from '#platform/files/decode.ts';
import { addressesOf, cursorKey, downloadChanged } from '../threat-lists/addresses.ts';
import { readWholeJson } from '../threat-lists/json.ts';

/** Each key becomes a file's name, so it has to be a UUID. */
export const manifest = z.record(z.guid(), z.object({ timestamp: field.line }));

/** The address of the feed's folder, or of its manifest, with the query kept. */
function fileIn(feed: string, name: string): string {
  const url = new URL(feed);
  url.pathname = `${url.pathname.replace(/\/(manifest\.json)?$/, '')}/${name}`;
  return url.href;
}

/** Only the events whose timestamp has changed. One that fails is asked for again next time. */
export const fetchChangedEvents: FeedDefinition['fetch'] = async function* (tools) {
  let { cursor } = tools;
  for (const feed of addressesOf(tools)) {
    try {
      const listing = await downloadChanged(tools, fileIn(feed, 'manifest.json'));
      if (!listing) continue;
      const events = manifest.safeParse(await readWholeJson(decodeText(createReadStream(listing.path)))).data;
      if (!events) throw new ExplainedError('manifest.json is not a MISP manifest');
      const changed = Object.entries(events).filter(
        ([uuid, { timestamp }]) => cursor[cursorKey(feed, uuid)] !== timestamp,
      );
      let left = changed.length;
      for (const [uuid, { timestamp }] of changed) {
        const address = fileIn(feed, `${uuid}.json`);
        try {
          const file = await tools.download(address);
          if (!file) continue;
          // The manifest counts as seen only once all its events are stored.
          const next = { ...cursor, [cursorKey(feed, uuid)]: timestamp, ...(left === 1 && listing.version) };
          yield { path: file.path, label: address, cursor: next };
          [cursor, left] = [next, left - 1];
        } catch (error) {
          // When the server is down or throttles, its other events would fare no better.
          if (!(error instanceof ExplainedError) || (error instanceof StatusError && error.status !== 404)) throw error;
          await tools.skip(address, error);
        }
      }
    } catch (error) {
      await tools.skip(feed, error);
    }
  }
};
