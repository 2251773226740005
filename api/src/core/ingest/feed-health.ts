import type { Context } from '#platform/context.ts';
import { DAY } from '#platform/time.ts';
import { type DatasetFields, datasets } from '../intel/datasets.ts';
import { loadFeedSettings } from './feeds.ts';
import { datasetIdentity } from './import-options.ts';
import type { FeedSource } from './source.ts';

const QUIET_AFTER = 14 * DAY;

export type Trouble = 'failing' | 'stale';

/** Its downloads succeed but have long brought nothing new, as when a publisher leaves an old file up. */
export function isStale(
  { feed, yields }: FeedSource,
  dataset: Pick<DatasetFields, 'changedAt' | 'lastSuccessAt' | 'createdAt'>,
): boolean {
  // What the operator lists, and what concerns only your own domains, may well be quiet.
  if (feed.targets || feed.mayBeQuiet || yields === 'credential' || !dataset.lastSuccessAt) return false;
  return dataset.lastSuccessAt.getTime() - (dataset.changedAt ?? dataset.createdAt).getTime() > QUIET_AFTER;
}

export async function troubleOf(context: Context, source: FeedSource): Promise<Trouble | undefined> {
  const { enabled, failures } = await loadFeedSettings(context, source);
  if (!enabled) return undefined;
  if (failures > 0) return 'failing';
  const dataset = await datasets(context.corpus).findOne({ where: datasetIdentity(source) });
  return dataset && isStale(source, dataset) ? 'stale' : undefined;
}
