import { recordActivity } from '#core/audit/activity.ts';
import { parseBlockRule, readBlocklist, saveBlocklist } from '#core/ingest/blocklist.ts';
import { hastenFeed, loadFeedSettings, saveFeed, switchFeed } from '#core/ingest/feeds.ts';
import { datasetIdentity } from '#core/ingest/import-options.ts';
import type { FeedSource } from '#core/ingest/source.ts';
import { datasets, statusOf } from '#core/intel/datasets.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { getBlocklist, syncFeed, updateBlocklist, updateFeed } from '#shared/contract/sources.ts';
import { feedSources } from '#sources/registry.ts';
import { syncDueFeedsJob } from './jobs.ts';
import { checkList, editedTargets } from './lists.ts';

function feedNamed(sourceId: string): FeedSource {
  const source = feedSources.find(({ id }) => id === sourceId);
  if (!source) throw notFound();
  return source;
}

export const feedRoutes: Feature['routes'] = [
  route(updateFeed, async ({ context, input: { sourceId, enabled, url, key, targets }, member }) => {
    const { db, vault, queue } = context;
    const source = feedNamed(sourceId);
    if (targets !== undefined && !source.feed.targets) throw invalidField('targets', 'sources.problems.notOffered');
    if (url?.includes('***')) throw invalidField('url', 'sources.problems.hiddenAddress');
    const { targetList } = await loadFeedSettings(context, source);
    const list = targets && source.feed.targets && editedTargets(source.feed.targets, targets, targetList);

    if ([url, key, list].some((value) => value !== undefined)) {
      const [sealedUrl, sealedKey, sealedTargets] = [url, key, list].map((value) =>
        typeof value === 'string' ? vault.seal(value) : value,
      );
      // A publisher's limit was set for the earlier address and key.
      const earliestRunAt = url === undefined && key === undefined ? undefined : null;
      await saveFeed(db, sourceId, { sealedUrl, sealedKey, sealedTargets, earliestRunAt, failures: 0 });
      await hastenFeed(db, sourceId);
      await recordActivity(db, member, 'feedConfigured', { source: source.title });
    }
    if (enabled !== undefined) {
      await switchFeed(db, sourceId, enabled);
      await recordActivity(db, member, enabled ? 'feedEnabled' : 'feedDisabled', { source: source.title });
    }
    await queue.enqueue(syncDueFeedsJob, undefined);
    return DONE;
  }),

  route(syncFeed, async ({ context, input, member }) => {
    const source = feedNamed(input.sourceId);
    if (!(await loadFeedSettings(context, source)).enabled) throw refuse(409, 'feed_off');
    const dataset = await datasets(context.corpus).findOne({ where: datasetIdentity(source) });
    if (dataset && statusOf(dataset) === 'running') throw refuse(409, 'in_queue');
    const nextRunAt = await hastenFeed(context.db, source.id);
    await context.queue.enqueue(syncDueFeedsJob, undefined);
    await recordActivity(context.db, member, 'feedSynced', { source: source.title });
    return { postponedUntil: nextRunAt > new Date() ? nextRunAt : null };
  }),

  route(getBlocklist, async ({ context }) => ({ list: await readBlocklist(context.db) })),

  route(updateBlocklist, async ({ context: { db }, input: { list }, member }) => {
    const entries = checkList('list', list, (entry) => parseBlockRule(entry) !== undefined, 'example.com');
    await saveBlocklist(db, list);
    await recordActivity(db, member, 'blocklistUpdated', { entries });
    return DONE;
  }),
];
