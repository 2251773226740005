import { Op } from 'sequelize';
import { feeds } from '#core/ingest/feeds.ts';
import { datasetIdentity, importOptionsOf } from '#core/ingest/import-options.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import type { Source } from '#core/ingest/source.ts';
import { syncFeed } from '#core/ingest/sync.ts';
import { type Dataset, datasets, statusOf } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { fetchSharedFile, removeSharedFile } from '#platform/cluster/shared-files.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { fromNow, MINUTE, SECOND } from '#platform/time.ts';
import type { ImportSettings } from '#shared/contract/import-settings.ts';
import { feedSources, sources } from '#sources/registry.ts';

/** If a worker dies in a download, the feed is due again after this. */
const DOWNLOAD_LEASE = 30 * MINUTE;

export async function isSyncing({ corpus }: Context, source: Source): Promise<boolean> {
  const dataset = await datasets(corpus).findOne({ where: datasetIdentity(source) });
  return dataset !== null && statusOf(dataset) === 'running';
}

export const syncDueFeedsJob: JobKind<Context> = {
  name: 'sync due feeds',
  every: 15 * SECOND,
  async run(context, { signal }) {
    const isDue = { enabled: true, nextRunAt: { [Op.lte]: new Date() } };
    for (const { sourceId } of await feeds(context.db).findAll({ where: isDue, order: ['nextRunAt'] })) {
      signal.throwIfAborted();
      const source = feedSources.find(({ id }) => id === sourceId);
      // A long download outlasts its lease.
      if (!source || (await isSyncing(context, source))) continue;
      const [taken] = await feeds(context.db).update(
        { nextRunAt: fromNow(DOWNLOAD_LEASE) },
        { where: { ...isDue, sourceId } },
      );
      if (!taken) continue;
      const { counts, failures } = await syncFeed(context, source, signal);
      context.log[failures.length > 0 ? 'warn' : 'info']({ source: sourceId, ...counts, failures }, 'feed synced');
      if (counts.added + counts.updated > 0) await context.queue.enqueue(watchJob, undefined);
    }
  },
};

interface Upload {
  path: string;
  label: string;
  format: string;
  settings: ImportSettings;
}

export const importUploadJob: JobKind<Context, Upload> = {
  name: 'import upload',
  async run(context, { data: { path, label, format, settings }, signal }) {
    const source = sources.find(({ id }) => id === format);
    // The file is gone when the import was cancelled, or had ended just before a crash.
    const copy = await fetchSharedFile(context, path);
    if (source && copy)
      await importFiles(context, source, [{ path: copy, label }], { ...importOptionsOf(settings), signal });
    // A stopped import keeps its file, and starts again with the next worker.
    signal.throwIfAborted();
    await removeSharedFile(context, path);
    await context.queue.enqueue(watchJob, undefined);
  },
};

/** Deletes the uploads that a dataset has begun to read, so that no worker takes them up again. Says if there were any. */
export async function discardBegunUploads(context: Context, dataset: Dataset): Promise<boolean> {
  const source = sources.find(({ id }) => id === dataset.format);
  const { jobs } = await context.queue.agenda.queryJobs({ name: importUploadJob.name });
  const begun = jobs
    .filter((job) => job.lastRunAt)
    .map((job) => job.data as Upload)
    .filter(({ format, settings }) => {
      const identity = source?.id === format && datasetIdentity(source, importOptionsOf(settings));
      return identity && identity.name === dataset.name && identity.kind === dataset.kind && !dataset.isSample;
    });
  for (const { path } of begun) await removeSharedFile(context, path);
  return begun.length > 0;
}

export const removeDatasetJob: JobKind<Context, { id: number }> = {
  name: 'remove dataset',
  run: (context, { data }) => removeDataset(context, data.id),
};
