import { recordActivity } from '#core/audit/activity.ts';
import { checkImportSettings, importOptionsOf, refuseOtherBreachDate } from '#core/ingest/import-options.ts';
import { invalidField, Refusal } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { shareFile } from '#platform/cluster/shared-files.ts';
import { listSources, uploadImport } from '#shared/contract/sources.ts';
import { sources } from '#sources/registry.ts';
import { datasetRoutes } from './dataset-routes.ts';
import { feedRoutes } from './feed-routes.ts';
import { feedHealthJob } from './health.ts';
import { importUploadJob, removeDatasetJob, syncDueFeedsJob } from './jobs.ts';
import { listEverything } from './listing.ts';
import { retentionJob, retentionRoutes } from './retention.ts';

export const sourcesFeature: Feature = {
  jobs: [syncDueFeedsJob, importUploadJob, removeDatasetJob, feedHealthJob, retentionJob],
  routes: [
    route(listSources, ({ context, locale }) => listEverything(context, locale)),

    route(uploadImport, async ({ context, input: { format, ...given }, member, request }) => {
      const source = sources.find(({ id }) => id === format);
      if (!source) throw invalidField('format', 'validation.invalidFormat');
      const checked = checkImportSettings(source, given);
      if (checked.problems) throw new Refusal(422, 'invalid_input', { fields: checked.problems });
      await refuseOtherBreachDate(context.corpus, source, importOptionsOf(checked.data));
      const { path, originalname: label } = request.file as Express.Multer.File;
      // Together, so that no stored file is left without its job.
      await context.db.transaction(async () => {
        await shareFile(context, path);
        await recordActivity(context.db, member, 'fileUploaded', { file: label, source: given.source ?? source.title });
        await context.queue.enqueue(importUploadJob, { path, label, format, settings: checked.data });
      });
      return DONE;
    }),

    ...feedRoutes,
    ...datasetRoutes,
    ...retentionRoutes,
  ],
};
