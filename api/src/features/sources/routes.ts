import type { z } from 'zod';
import { recordActivity } from '#core/audit/activity.ts';
import { describeFeed, loadFeedSettings, saveFeed, switchFeed } from '#core/ingest/feeds.ts';
import { hideKeys } from '#core/ingest/hide-keys.ts';
import { datasetIdentity } from '#core/ingest/import-options.ts';
import type { FeedSource } from '#core/ingest/source.ts';
import { type Dataset, datasets, statusOf } from '#core/intel/datasets.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import {
  dismissFailure,
  listSources,
  removeDataset,
  syncFeed,
  updateFeed,
  uploadImport,
} from '#shared/contract/sources.ts';
import { feedSources, sources } from '#sources/registry.ts';
import { importUploadJob, removeDatasetJob, syncDueFeedsJob } from './jobs.ts';

type Listing = z.input<typeof listSources.output>;

const presentDataset = (dataset: Dataset): Listing['datasets'][number] => ({
  ...dataset.get(),
  status: statusOf(dataset),
});

const findFeedDataset = ({ corpus }: Context, source: FeedSource): Promise<Dataset | null> =>
  datasets(corpus).findOne({ where: datasetIdentity(source) });

async function presentFeed(context: Context, source: FeedSource): Promise<Listing['feeds'][number]> {
  const { url, key, ...settings } = await loadFeedSettings(context, source);
  const dataset = await findFeedDataset(context, source);
  return {
    ...describeFeed(source),
    ...settings,
    url: hideKeys(url, key),
    hasKey: key !== undefined,
    dataset: dataset && presentDataset(dataset),
  };
}

async function findIdleDataset({ corpus }: Context, id: number): Promise<Dataset> {
  const dataset = await datasets(corpus).findByPk(id, { rejectOnEmpty: notFound() });
  if (statusOf(dataset) === 'running') throw refuse(409, 'in_queue');
  return dataset;
}

function feedNamed(sourceId: string): FeedSource {
  const source = feedSources.find(({ id }) => id === sourceId);
  if (!source) throw notFound();
  return source;
}

export const sourcesFeature: Feature = {
  jobs: [syncDueFeedsJob, importUploadJob, removeDatasetJob],
  routes: [
    route(listSources, async ({ context }) => ({
      feeds: await Promise.all(feedSources.map((source) => presentFeed(context, source))),
      datasets: (await datasets(context.corpus).findAll({ order: [['id', 'DESC']] })).map(presentDataset),
      formats: sources.map(({ id, title, yields }) => ({ id, title, holdsCredentials: yields === 'credential' })),
    })),

    route(updateFeed, async ({ context: { db, vault, queue }, input: { sourceId, enabled, url, key }, member }) => {
      const source = feedNamed(sourceId).title;
      if (url !== undefined || key !== undefined) {
        const sealed = (value: string | null | undefined): Buffer | null | undefined =>
          typeof value === 'string' ? vault.seal(value) : value;
        await saveFeed(db, sourceId, { sealedUrl: sealed(url), sealedKey: sealed(key), nextRunAt: new Date() });
        await recordActivity(db, member, 'feedConfigured', { source });
      }
      if (enabled !== undefined) {
        await switchFeed(db, sourceId, enabled);
        await recordActivity(db, member, enabled ? 'feedEnabled' : 'feedDisabled', { source });
      }
      await queue.enqueue(syncDueFeedsJob, undefined);
      return DONE;
    }),

    route(syncFeed, async ({ context, input, member }) => {
      const source = feedNamed(input.sourceId);
      if (!(await loadFeedSettings(context, source)).enabled) throw refuse(409, 'feed_off');
      const dataset = await findFeedDataset(context, source);
      if (dataset && statusOf(dataset) === 'running') throw refuse(409, 'in_queue');
      await saveFeed(context.db, source.id, { nextRunAt: new Date() });
      await context.queue.enqueue(syncDueFeedsJob, undefined);
      await recordActivity(context.db, member, 'feedSynced', { source: source.title });
      return DONE;
    }),

    route(uploadImport, async ({ context, input: { format, source: name, breachDate }, member, request }) => {
      const source = sources.find(({ id }) => id === format);
      if (!source) throw invalidField('format', 'validation.invalidFormat');
      if (breachDate && source.yields !== 'credential') throw invalidField('breachDate', 'validation.credentialsOnly');
      if (breachDate && !name) throw invalidField('source', 'validation.required');
      const { path, originalname: label } = request.file as Express.Multer.File;
      await recordActivity(context.db, member, 'fileUploaded', { file: label, source: name ?? source.title });
      await context.queue.enqueue(importUploadJob, { path, label, format, name, breachDate });
      return DONE;
    }),

    route(dismissFailure, async ({ context, input: { id }, member }) => {
      const dataset = await findIdleDataset(context, id);
      await dataset.update({ status: 'ok', lastError: null, incompleteFiles: null });
      await recordActivity(context.db, member, 'failureDismissed', { source: dataset.name });
      return DONE;
    }),

    route(removeDataset, async ({ context, input: { id }, member }) => {
      const dataset = await findIdleDataset(context, id);
      await context.queue.enqueue(removeDatasetJob, { id });
      await recordActivity(context.db, member, 'datasetRemoved', { source: dataset.name });
      return DONE;
    }),
  ],
};
