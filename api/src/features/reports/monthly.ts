import { type Organisation, organisations } from '#core/access/organisations.ts';
import { usersToNotify } from '#core/access/users.ts';
import type { Context } from '#platform/context.ts';
import { addDays, dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import type { MailContent } from '#platform/mail/render.ts';
import { fromNow, HOUR } from '#platform/time.ts';
import { DEFAULT_LOCALE, localePath } from '#shared/catalog/locales.ts';
import { decisionsOf, periodName, summaryOf } from '#shared/catalog/report-words.ts';
import type { Period } from '#shared/contract/reports.ts';
import { type Draft, prepareReport, storeReport } from './issue.ts';
import { monthOf } from './periods.ts';
import { fileOf } from './reports.ts';

/** A month's report waits for the morning of the 1st. */
const SENT_AFTER = 6 * HOUR;

type Schedule = Row<{
  id: number;
  organisationId: number;
  isOn: boolean;
  /** The first day of the earliest month that is still to be reported. */
  nextMonth: string;
}>;

export const schedules = organisationTable<Schedule>('report_schedules', {
  id: column.id(),
  isOn: column.flag(),
  nextMonth: column.text(),
});

const runningMonth = ({ timeZone }: Organisation): string => monthOf(dayOf(fromNow(-SENT_AFTER), timeZone)).from;

/** It starts on, with the month in which the organisation joined, or last month if that is later. */
export async function loadSchedule(db: Database, organisation: Organisation): Promise<Schedule> {
  const where = { organisationId: organisation.id };
  const known = await schedules(db).findOne({ where });
  if (known) return known;
  const { createdAt, timeZone } = organisation;
  const running = runningMonth(organisation);
  const joined = dayOf(createdAt, timeZone);
  const { from } = monthOf(joined < running ? addDays(running, -1) : joined);
  await db.insertNew('report_schedules', ['organisation_id', 'is_on', 'next_month'], [[organisation.id, 1, from]]);
  return schedules(db).findOne({ where, rejectOnEmpty: true });
}

/** The months that passed while it was off are not made up for. Resolves to whether anything changed. */
export async function switchSchedule(db: Database, organisation: Organisation, isOn: boolean): Promise<boolean> {
  const { organisationId, nextMonth } = await loadSchedule(db, organisation);
  const running = runningMonth(organisation);
  const [changed] = await schedules(db).update(
    { isOn, ...(isOn && running > nextMonth && { nextMonth: running }) },
    { where: { organisationId, isOn: !isOn } },
  );
  return changed > 0;
}

function mailOf({ name: organisation }: Organisation, { figures, locale, pdf }: Draft): MailContent {
  const t = translator(locale);
  const values = { organisation, period: periodName(figures.period, locale) };
  const decisions = decisionsOf(figures, t);
  return {
    locale,
    subject: `[Ronda] ${t('mail.report.subject', values)}`,
    sections: [
      { text: t('mail.report.text', values) },
      ...(figures.hasSamples ? [{ text: t('reports.samples') }] : []),
      { heading: t('reports.inBrief'), items: summaryOf(figures, t, locale) },
      ...(decisions.length > 0 ? [{ heading: t('reports.toDecide'), items: decisions }] : []),
    ],
    action: { label: t('mail.report.action'), path: localePath(locale, '/dashboard/reports') },
    footer: t('mail.report.footer', values),
    attachment: { ...fileOf({ ...figures.period, locale }), base64: pdf.toString('base64') },
  };
}

/** The reports, their mails and the move to the next month commit together, and only for the first to get there. */
async function reportMonth(context: Context, organisation: Organisation, month: Period): Promise<void> {
  const [{ db, outbox }, organisationId] = [context, organisation.id];
  const readers = await usersToNotify(db, organisationId, 'reports');
  const draftIn = await prepareReport(context, organisation, month, null);
  const drafts: Draft[] = [];
  for (const locale of readers.length > 0 ? new Set(readers.map((user) => user.locale)) : [DEFAULT_LOCALE])
    drafts.push(await draftIn(locale));

  await db.transaction(async () => {
    const [moved] = await schedules(db).update(
      { nextMonth: addDays(month.to, 1) },
      { where: { organisationId, isOn: true, nextMonth: month.from } },
    );
    if (!moved) return;
    for (const draft of drafts) {
      await storeReport(context, { organisationId }, draft);
      for (const { email } of readers.filter(({ locale }) => locale === draft.locale))
        await outbox.queue({ organisationId, kind: 'report', recipient: email }, mailOf(organisation, draft));
    }
  });
}

async function catchUp(context: Context, organisation: Organisation, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { isOn, nextMonth } = await loadSchedule(context.db, organisation);
    if (!isOn || nextMonth >= runningMonth(organisation)) return;
    await reportMonth(context, organisation, monthOf(nextMonth));
  }
}

export const monthlyReportJob: JobKind<Context> = {
  name: 'mail monthly reports',
  every: HOUR,
  async run(context, { signal }) {
    const failures: unknown[] = [];
    for (const organisation of await organisations(context.db).findAll({ where: { isSuspended: false } }))
      await catchUp(context, organisation, signal).catch((error) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  },
};
