import type { z } from 'zod';
import { isStale } from '#core/ingest/feed-health.ts';
import { describeFeed, isReadyMade, loadFeedSettings, missingSetting } from '#core/ingest/feeds.ts';
import { hideKeys } from '#core/ingest/hide-keys.ts';
import type { FeedSource } from '#core/ingest/source.ts';
import { type Dataset, type DatasetFields, datasets, statusOf } from '#core/intel/datasets.ts';
import { causeIn } from '#platform/causes.ts';
import type { Context } from '#platform/context.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { ImportSetting } from '#shared/contract/import-settings.ts';
import type { listSources } from '#shared/contract/sources.ts';
import { feedSources, sources } from '#sources/registry.ts';
import { shownTargets } from './lists.ts';

type Listing = z.input<typeof listSources.output>;

/** What can still be changed once the data is stored. */
export function editableSettings({ format, kind }: Dataset): ImportSetting[] {
  const { settings = [] } = sources.find(({ id }) => id === format) ?? {};
  return settings.filter((setting) => setting === 'originals' || (setting === 'breach' && kind === 'breach'));
}

async function presentFeed(
  context: Context,
  source: FeedSource,
  stored: (DatasetFields & Listing['datasets'][number])[],
): Promise<Listing['feeds'][number]> {
  const { id, title, feed, yields } = source;
  const settings = await loadFeedSettings(context, source);
  const { enabled, url, key, targetList, isSetByEnvironment, nextRunAt } = settings;
  const dataset = stored.find(({ format, name, isSample }) => format === id && name === title && !isSample) ?? null;
  return {
    ...describeFeed(source),
    ...{ enabled, isSetByEnvironment, nextRunAt },
    holds: yields,
    isReadyMade: isReadyMade(source),
    url: url ? hideKeys(url, key) : null,
    key: feed.key ?? null,
    hasKey: key !== undefined,
    targets: feed.targets ? { list: shownTargets(feed.targets, targetList), example: feed.targets.example } : null,
    missing: missingSetting(feed, settings) ?? null,
    dataset,
    isStale: enabled && dataset !== null && isStale(source, dataset),
  };
}

export async function listEverything(context: Context, locale: Locale): Promise<Listing> {
  const rows = await datasets(context.corpus).findAll({
    attributes: { exclude: ['fetchCursor', 'checkpoints'] },
    order: [['id', 'DESC']],
  });
  const stored = rows.map((row) => ({
    ...row.get(),
    status: statusOf(row),
    lastError: causeIn(locale, row.lastError),
    editable: editableSettings(row),
  }));
  return {
    feeds: await Promise.all(feedSources.map((source) => presentFeed(context, source, stored))),
    datasets: stored,
    formats: sources.map(({ id, title, settings = [], feed }) => ({ id, title, settings, isFeed: feed !== undefined })),
  };
}
