import { Op } from 'sequelize';
import { recordActivity } from '#core/audit/activity.ts';
import { describeRejection, rejectedRows } from '#core/ingest/rejected-rows.ts';
import { type Dataset, datasets, statusOf } from '#core/intel/datasets.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { translator } from '#platform/i18n.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { namesIn } from '#shared/contract/import-settings.ts';
import {
  cancelRun,
  dismissFailure,
  exportRejectedRows,
  listRejectedRows,
  removeDataset,
  updateDataset,
} from '#shared/contract/sources.ts';
import { discardBegunUploads, removeDatasetJob } from './jobs.ts';
import { editableSettings } from './listing.ts';

const findDataset = ({ corpus }: Context, id: number): Promise<Dataset> =>
  datasets(corpus).findByPk(id, { rejectOnEmpty: notFound() });

async function findIdleDataset(context: Context, id: number): Promise<Dataset> {
  const dataset = await findDataset(context, id);
  if (statusOf(dataset) === 'running') throw refuse(409, 'in_queue');
  return dataset;
}

export const datasetRoutes: Feature['routes'] = [
  route(cancelRun, async ({ context, input: { id }, member }) => {
    const dataset = await findDataset(context, id);
    const where = { id, status: 'running' };
    const [wasRunning] = await datasets(context.corpus).update({ isCancelled: true }, { where });
    const discarded = await discardBegunUploads(context, dataset);
    if (wasRunning || discarded) await recordActivity(context.db, member, 'importCancelled', { source: dataset.name });
    return DONE;
  }),

  route(updateDataset, async ({ context, input: { id, ...changes }, member }) => {
    const dataset = await findIdleDataset(context, id);
    const editable = editableSettings(dataset);
    for (const field of Object.keys(changes)) {
      if (!editable.includes(field === 'allowsOriginals' ? 'originals' : 'breach'))
        throw invalidField(field, 'sources.problems.notOffered');
    }
    const { details, dataClasses } = changes;
    await dataset.update({
      ...changes,
      details: details === '' ? null : details,
      dataClasses: dataClasses === undefined ? undefined : namesIn(dataClasses),
    });
    await recordActivity(context.db, member, 'datasetUpdated', { source: dataset.name });
    return DONE;
  }),

  route(listRejectedRows, async ({ context, input: { id, cursor, limit }, locale }) => {
    const table = rejectedRows(context.corpus);
    const where = { datasetId: (await findDataset(context, id)).id };
    const [after] = readCursor(cursor || '0', 1);
    const rows = await table.findAll({ where: { ...where, id: { [Op.gt]: after } }, order: ['id'], limit: limit + 1 });
    const items = rows.map((row) => ({ ...row.get(), cause: describeRejection(row, locale) }));
    return toPage(items, limit, await table.count({ where }), (row) => [row.id]);
  }),

  route(exportRejectedRows, async ({ context, input: { id }, locale }) => {
    const t = translator(locale);
    const where = { datasetId: (await findDataset(context, id)).id };
    const rows = await rejectedRows(context.corpus).findAll({ where, order: ['id'] });
    const cells = rows.map((row) => [row.file, String(row.position || ''), describeRejection(row, locale)]);
    const header = ['file', 'position', 'cause'].map((name) => t(`sources.${name}`));
    return spreadsheetFile('ronda-rejected-rows', 'csv', [header, ...cells]);
  }),

  route(dismissFailure, async ({ context, input: { id }, member }) => {
    const dataset = await findIdleDataset(context, id);
    await dataset.update({ status: 'ok', lastError: null, incompleteFiles: null });
    await recordActivity(context.db, member, 'failureDismissed', { source: dataset.name });
    return DONE;
  }),

  route(removeDataset, async ({ context, input: { id }, member }) => {
    const dataset = await findIdleDataset(context, id);
    await discardBegunUploads(context, dataset);
    await context.queue.enqueue(removeDatasetJob, { id });
    await recordActivity(context.db, member, 'datasetRemoved', { source: dataset.name });
    return DONE;
  }),
];
