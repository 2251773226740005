import type { Context } from '#platform/context.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { DAY, fromNow, MINUTE } from '#platform/time.ts';
import { download, StatusError } from './download.ts';
import { loadFeedSettings, saveFeed } from './feeds.ts';
import { type ImportResult, ImportRun } from './import-run.ts';
import type { FeedSource } from './source.ts';

const RETRY_AFTER_FAILURE = 15 * MINUTE;

/** Downloads and stores a feed, and sets when it is next due. */
export async function syncFeed(context: Context, source: FeedSource, signal?: AbortSignal): Promise<ImportResult> {
  const { url, key } = await loadFeedSettings(context, source);
  const run = await ImportRun.begin(context, source, { signal });
  const label = new URL(url).host;
  await using file = scratchFile(context.settings.dataDir);
  let nextRunIn = source.feed.interval;
  try {
    const files = source.feed.fetch({
      url,
      key,
      cursor: run.dataset.fetchCursor ?? {},
      download: (address, headers) =>
        download(context.http, { url: address, headers, path: file.path, signal: run.signal }),
    });
    for await (const { path, cursor } of files) await run.ingest({ path, label }, cursor);
  } catch (error) {
    run.fail(label, error);
    const askedWait = error instanceof StatusError ? Math.min(error.retryAfter, DAY) : 0;
    nextRunIn = signal?.aborted ? 0 : Math.max(RETRY_AFTER_FAILURE, askedWait);
  }
  await saveFeed(context.db, source.id, { nextRunAt: fromNow(nextRunIn) });
  return run.finish();
}
