import { feeds, loadFeedSettings } from '#core/ingest/feeds.ts';
import type { FeedSource } from '#core/ingest/source.ts';
import { syncFeed } from '#core/ingest/sync.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ExplainedError } from '#platform/errors.ts';
import { feedSources } from '#sources/registry.ts';
import { describeCounts } from './import-report.ts';
import { notice, print, stopSignal } from './terminal.ts';
import { watchAndSend } from './watch-and-send.ts';

function feedNamed(name: string): FeedSource {
  const source = feedSources.find(({ id }) => id === name);
  if (!source)
    throw new ExplainedError(`unknown source ${name}; the sources are ${feedSources.map(({ id }) => id).join(', ')}`);
  return source;
}

/** Naming a feed is the operator's go-ahead for this one download; it does not switch the feed on. */
export async function syncCommand(names: string[]): Promise<void> {
  const named = names.map(feedNamed);
  const signal = stopSignal();
  await using context = await openContext(readSettings());
  const enabledIds = (await feeds(context.db).findAll({ where: { enabled: true } })).map((feed) => feed.sourceId);
  const chosen = named.length > 0 ? named : feedSources.filter(({ id }) => enabledIds.includes(id));
  if (chosen.length === 0)
    notice('No source is switched on. Switch one on under Sources in the dashboard, or name one.');

  const failures: string[] = [];
  for (const source of chosen) {
    signal.throwIfAborted();
    const { earliestRunAt } = await loadFeedSettings(context, source);
    if (earliestRunAt && earliestRunAt > new Date()) {
      await print(`${source.id}: skipped; the publisher allows no download before ${earliestRunAt.toISOString()}\n`);
      continue;
    }
    const result = await syncFeed(context, source, signal);
    await print(`${source.id}: ${result.failures.length > 0 ? 'failed; ' : ''}${describeCounts(result.counts)}\n`);
    failures.push(...result.failures.map((failure) => `${source.id}: ${failure}`));
  }
  await watchAndSend(context, signal);
  if (failures.length > 0) throw new ExplainedError(failures.join('\n'));
}
