import { type Organisation, organisations } from '#core/access/organisations.ts';
import { usersToNotify } from '#core/access/users.ts';
import { type Deadline, deadlineOf, loadCalendar } from '#core/incidents/deadlines.ts';
import type { Calendar } from '#core/incidents/due.ts';
import {
  type Incident,
  type IncidentNotice,
  incidentNotices,
  incidents,
  UNSETTLED,
} from '#core/incidents/incidents.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import type { MailContent } from '#platform/mail/render.ts';
import { HOUR, MINUTE } from '#platform/time.ts';
import { timeLeft } from '#shared/catalog/incidents.ts';
import { formatDate, type Locale, localePath } from '#shared/catalog/locales.ts';
import { partOf } from './own-incident.ts';
import { recordChange } from './timeline.ts';

/** In hours from the deadline. The first is reached as soon as a clock starts. */
const STAGES = [Number.NEGATIVE_INFINITY, -24, -6, -1, 0, 24];

const stageAt = (dueAt: Date): number => STAGES.findLastIndex((hours) => Date.now() > dueAt.getTime() + hours * HOUR);

/** Those that have reached a stage of which nobody was told. After downtime only the latest counts; a moved deadline starts afresh. */
async function awaitingReminder(
  db: Database,
  incident: Incident,
  calendar: Calendar,
): Promise<{ notice: IncidentNotice; deadline: Deadline; stage: number }[]> {
  const notices = await incidentNotices(db).findAll({ where: { ...partOf(incident), ...UNSETTLED }, order: ['id'] });
  return notices.flatMap((notice) => {
    const deadline = deadlineOf(notice, incident, calendar);
    const stage = stageAt(deadline.dueAt);
    const isTold = notice.remindedFor?.getTime() === deadline.dueAt.getTime() && stage <= (notice.remindedStage ?? 0);
    return isTold ? [] : [{ notice, deadline, stage }];
  });
}

function reminderMail(
  { name: organisation, timeZone }: Organisation,
  { id, title, knownAt }: Incident,
  deadlines: Deadline[],
  locale: Locale,
): MailContent {
  const t = translator(locale);
  const time = (moment: Date): string => formatDate(moment, locale, timeZone, true);
  const sorted = deadlines.toSorted((a, b) => a.dueAt.getTime() - b.dueAt.getTime());
  const left = ({ dueAt }: Deadline): string => timeLeft(dueAt.getTime() - Date.now(), t);
  return {
    locale,
    subject: `[Ronda] ${t('mail.deadline.subject', { title, left: sorted.map(left)[0] })}`,
    sections: [
      {
        text: t('mail.deadline.text', { organisation, title, known: time(knownAt) }),
        items: sorted.map((each) =>
          t('mail.deadline.line', {
            notice: t(`incidents.duties.${each.duty}.title`),
            due: time(each.dueAt),
            left: left(each),
          }),
        ),
      },
      { text: t('mail.deadline.next') },
    ],
    action: { label: t('mail.deadline.action'), path: localePath(locale, `/dashboard/incidents/${id}`) },
    footer: t('mail.deadline.footer', { organisation }),
  };
}

/** The mails and the stage commit together, in the incident's turn, so any number of workers send each reminder once. */
function remindOf({ db, outbox }: Context, organisation: Organisation, id: number): Promise<void> {
  const organisationId = organisation.id;
  return db.transaction(async () => {
    const incident = await incidents(db).findOne({ where: { organisationId, id }, lock: true });
    if (!incident) return;
    const due = await awaitingReminder(db, incident, await loadCalendar(db, organisationId));
    const readers = await usersToNotify(db, organisationId, 'deadlines');
    if (due.length === 0 || readers.length === 0) return;
    for (const { notice, deadline, stage } of due)
      await notice.update({ remindedFor: deadline.dueAt, remindedStage: stage });
    const deadlines = due.map(({ deadline }) => deadline);
    for (const { email: recipient, locale } of readers)
      await outbox.queue(
        { organisationId, kind: 'deadline', recipient },
        reminderMail(organisation, incident, deadlines, locale),
      );
    await recordChange(db, incident, null, 'reminded', { count: readers.length });
  });
}

export async function sendReminders(context: Context): Promise<void> {
  const { db } = context;
  const everywhere = { organisationId: ANY_ORGANISATION };
  const unsent = await incidentNotices(db).findAll({
    where: { ...everywhere, ...UNSETTLED },
    attributes: ['incidentId'],
  });
  const id = unsent.map(({ incidentId }) => incidentId);
  const failures: unknown[] = [];
  for (const incident of await incidents(db).findAll({ where: { ...everywhere, id, isSample: false } })) {
    try {
      const organisation = await organisations(db).findByPk(incident.organisationId);
      if (!organisation || organisation.isSuspended) continue;
      // A look without the lock first, since nearly every run has nothing to send.
      const due = await awaitingReminder(db, incident, await loadCalendar(db, organisation.id));
      if (due.length > 0) await remindOf(context, organisation, incident.id);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw new AggregateError(failures);
}

export const reminderJob: JobKind<Context> = { name: 'remind of deadlines', every: MINUTE, run: sendReminders };
