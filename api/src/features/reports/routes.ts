import { Op } from 'sequelize';
import type { z } from 'zod';
import type { Organisation } from '#core/access/organisations.ts';
import { requirePermission } from '#core/access/require-permission.ts';
import { nameOf, usersToNotify } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { newestFirst } from '#core/paging.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { DAY, fromNow } from '#platform/time.ts';
import {
  downloadReport,
  getMonthlyReport,
  getReportFigures,
  issueReport,
  listReports,
  switchMonthlyReport,
} from '#shared/contract/reports.ts';
import { gather } from './figures/gather.ts';
import { prepareReport, storeReport } from './issue.ts';
import { loadSchedule, monthlyReportJob, switchSchedule } from './monthly.ts';
import { outageJob } from './outages.ts';
import { requireReportable } from './periods.ts';
import { fileOf, reports, withoutContent } from './reports.ts';
import { sampleReportJob, samples } from './samples.ts';

/** Reports are kept for good, so a script in a loop must not fill the database. */
export const MAX_REPORTS_A_DAY = 50;

async function describeMonthly(
  { db, outbox }: Context,
  organisation: Organisation,
): Promise<z.input<typeof getMonthlyReport.output>> {
  return {
    isOn: (await loadSchedule(db, organisation)).isOn,
    recipients: (await usersToNotify(db, organisation.id, 'reports')).length,
    canSendMail: await outbox.canSend(),
  };
}

export const reportsFeature: Feature = {
  samples,
  jobs: [monthlyReportJob, outageJob, sampleReportJob],
  routes: [
    route(getReportFigures, async ({ context, input, member }) => {
      requireReportable(input, member.organisation.timeZone);
      return (await gather(context, member, input)).figures;
    }),

    route(listReports, ({ context: { db }, input, member: { organisationId } }) =>
      newestFirst(withoutContent(db), { organisationId }, input),
    ),

    route(issueReport, ({ context, input: { locale: chosen, ...period }, member, locale }) => {
      requirePermission(member, 'findings.view');
      const { organisation, organisationId, user } = member;
      requireReportable(period, organisation.timeZone);
      return oneAtATime(context, ['report', organisationId], async () => {
        const where = { organisationId, createdAt: { [Op.gt]: fromNow(-DAY) } };
        if ((await reports(context.db).count({ where })) >= MAX_REPORTS_A_DAY)
          throw refuse(422, 'too_many_reports', { maximum: MAX_REPORTS_A_DAY });
        const draftIn = await prepareReport(context, organisation, period, nameOf(user));
        return storeReport(context, member, await draftIn(chosen ?? locale));
      });
    }),

    route(downloadReport, async ({ context: { db, vault }, input: { id }, member }) => {
      requirePermission(member, 'findings.view');
      const where = { organisationId: member.organisationId, id };
      const report = await reports(db).findOne({ where, rejectOnEmpty: notFound() });
      await recordActivity(db, member, 'reportDownloaded', { id, from: report.from, to: report.to });
      return { ...fileOf(report), content: vault.openBytes(report.content) };
    }),

    route(getMonthlyReport, ({ context, member }) => describeMonthly(context, member.organisation)),

    route(switchMonthlyReport, async ({ context, input: { isOn }, member }) => {
      const { db } = context;
      if (await switchSchedule(db, member.organisation, isOn))
        await recordActivity(db, member, isOn ? 'monthlyReportOn' : 'monthlyReportOff');
      return describeMonthly(context, member.organisation);
    }),
  ],
};
