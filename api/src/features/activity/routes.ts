import { Op, type WhereOptions } from 'sequelize';
import type { Member } from '#core/access/member.ts';
import { requirePermission } from '#core/access/require-permission.ts';
import { activity, recordActivity } from '#core/audit/activity.ts';
import { allForExport, newestFirst } from '#core/paging.ts';
import { type Feature, route } from '#http/route.ts';
import { periodOf } from '#http/validate.ts';
import type { Database } from '#platform/db/database.ts';
import { translator } from '#platform/i18n.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { activityTopics, describeActivity } from '#shared/catalog/activity.ts';
import { type ActivityFilter, exportActivity, listActivity } from '#shared/contract/activity.ts';

function matching(
  db: Database,
  { organisationId, organisation: { timeZone } }: Member,
  { from, to, actor, topic }: ActivityFilter,
): WhereOptions {
  const period = periodOf({ from, to }, timeZone);
  return {
    organisationId,
    ...(period && { createdAt: { [Op.between]: [period.from, period.to] } }),
    ...(topic && { action: [...activityTopics[topic]] }),
    ...(actor && { [Op.and]: [db.anyContains(['actor'], actor)] }),
  };
}

export const activityFeature: Feature = {
  routes: [
    route(listActivity, ({ context: { db }, input, member }) =>
      newestFirst(activity(db), matching(db, member, input), input),
    ),

    route(exportActivity, async ({ context: { db }, input, member, locale }) => {
      requirePermission(member, 'export');
      const t = translator(locale);
      const entries = await allForExport(activity(db), matching(db, member, input));
      const header = ['when', 'who', 'what', 'from'].map((name) => t(`activity.${name}`));
      const rows = entries.map((entry) => [
        entry.createdAt.toISOString(),
        entry.actor ?? t('activity.system'),
        describeActivity(entry, t),
        entry.ip ?? '',
      ]);
      await recordActivity(db, member, 'activityExported', { total: rows.length });
      return spreadsheetFile('ronda-activity', input.format, [header, ...rows]);
    }),
  ],
};
