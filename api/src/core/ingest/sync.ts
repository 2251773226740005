import type { Context } from '#platform/context.ts';
import { describeFailure } from '#platform/db/outage.ts';
import { ExplainedError } from '#platform/errors.ts';
import { DAY, fromNow, MINUTE } from '#platform/time.ts';
import { StatusError } from './download.ts';
import { type FeedSettings, loadFeedSettings, missingSetting, saveFeed } from './feeds.ts';
import { openFetchTools } from './fetch-tools.ts';
import { hideKeys } from './hide-keys.ts';
import { type ImportResult, ImportRun } from './import-run.ts';
import type { FeedSource } from './source.ts';

const FIRST_RETRY = 15 * MINUTE;
const MISSING = {
  key: 'it needs a key; set one under Sources in the dashboard',
  targets: 'its list is empty; fill it in under Sources in the dashboard',
};

const waitAskedBy = (error: unknown): number => (error instanceof StatusError ? Math.min(error.retryAfter, DAY) : 0);

/** Resolves to the longest wait that a publisher asked for. */
async function fetchAndStore(
  context: Context,
  { feed, title }: FeedSource,
  settings: FeedSettings,
  run: ImportRun,
): Promise<number> {
  const { url, key, targets } = settings;
  const publisher = URL.parse(url)?.host ?? title;
  const fail = (label: string, error: unknown): void =>
    run.fail(hideKeys(label, key), hideKeys(describeFailure(error), key));
  await using opened = openFetchTools(context, feed, settings, run);
  let label = publisher;
  try {
    const missing = missingSetting(feed, settings);
    if (missing) throw new ExplainedError(MISSING[missing]);
    const files = feed.fetch(opened.tools);
    let hasStored = false;
    for (let next = await files.next(); !next.done; ) {
      label = hideKeys(next.value.label ?? publisher, key);
      next = await run.ingest({ path: next.value.path, label }, next.value.cursor).then(
        () => {
          [hasStored, label] = [true, publisher];
          return files.next();
        },
        (error) => files.throw(error),
      );
    }
    const allFailed = feed.targets ? targets.every((target) => opened.skipped.has(target)) : !hasStored;
    if (feed.isStrict || allFailed) for (const [target, error] of opened.skipped) fail(target, error);
    return Math.max(0, ...opened.skipped.values().map(waitAskedBy));
  } catch (error) {
    fail(label, error);
    return waitAskedBy(error);
  }
}

/** Downloads and stores a feed, and sets when it is next due. */
export async function syncFeed(context: Context, source: FeedSource, signal?: AbortSignal): Promise<ImportResult> {
  const { interval, shortestInterval = 0 } = source.feed;
  const settings = await loadFeedSettings(context, source);
  using run = await ImportRun.begin(context, source, { signal });
  const askedWait = await fetchAndStore(context, source, settings, run);

  const failures = run.hasFailed && !run.signal.aborted ? settings.failures + 1 : 0;
  const wait = failures > 0 ? Math.min(FIRST_RETRY * 2 ** (failures - 1), DAY) : interval;
  const leastWait = Math.max(shortestInterval, askedWait);
  await saveFeed(context.db, source.id, {
    failures,
    earliestRunAt: leastWait > 0 ? fromNow(leastWait) : null,
    // A run that a restart stopped goes on at once.
    nextRunAt: fromNow(signal?.aborted ? 0 : Math.max(wait, leastWait)),
  });
  return run.finish();
}
