import { organisations } from '#core/access/organisations.ts';
import { findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import type { Feature } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { addDays, dayOf } from '#platform/days.ts';
import { sql } from '#platform/db/sql.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DEFAULT_LOCALE } from '#shared/catalog/locales.ts';
import { prepareReport, storeReport } from './issue.ts';
import { monthOf } from './periods.ts';
import { reports } from './reports.ts';

/** It tells the story's own report from one that a member issued, which stays. */
const ISSUER = 'Ronda (contoh / sample)';

/** Last month's report. It is a job so that nobody waits for the PDF. */
export const sampleReportJob: JobKind<Context, { organisationId: number }> = {
  name: 'issue the sample report',
  async run(context, { data: { organisationId } }) {
    const { db } = context;
    const organisation = await organisations(db).findByPk(organisationId);
    if (!organisation) return;
    const lastMonth = monthOf(addDays(monthOf(dayOf(new Date(), organisation.timeZone)).from, -1));
    const draft = await (await prepareReport(context, organisation, lastMonth, ISSUER))(DEFAULT_LOCALE);
    await withInbox(db, organisationId, async () => {
      const isStillLoaded = await findings(db).count({ where: { organisationId, isSample: true } });
      const isIssued = await reports(db).count({ where: { organisationId, issuedBy: ISSUER } });
      if (isStillLoaded && !isIssued) await storeReport(context, { organisationId }, draft);
    });
  },
};

export const samples: Feature['samples'] = {
  async afterFindings({ queue }, { organisationId }) {
    await queue.enqueue(sampleReportJob, { organisationId });
  },
  async remove({ db }) {
    await db.execute(sql`DELETE FROM reports WHERE issued_by = ${ISSUER} AND has_samples = 1`);
  },
};
