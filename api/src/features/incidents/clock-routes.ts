import type { Member } from '#core/access/member.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { type Deadline, deadlineOf, loadCalendar } from '#core/incidents/deadlines.ts';
import type { Incident, IncidentNotice } from '#core/incidents/incidents.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { type ChangeKind, type Duty, isTicking } from '#shared/catalog/incidents.ts';
import { DEFAULT_LOCALE } from '#shared/catalog/locales.ts';
import {
  correctNoticeSent,
  moveDeadline,
  recordNoticeSent,
  resumeNotice,
  waiveNotice,
} from '#shared/contract/incident-notices.ts';
import { loadDossier } from './dossier.ts';
import { composeLetters, fingerprintOf, frozen } from './letters/compose.ts';
import { reopen } from './lifecycle.ts';
import { pastMoment, readMoment } from './moments.ts';
import { withIncident } from './own-incident.ts';
import { noticeOf, requireUnsent } from './own-notice.ts';
import { type Entry, recordChange } from './timeline.ts';

interface Clock {
  incident: Incident;
  notice: IncidentNotice;
  deadline(): Deadline;
}

/** `change` sets the notice's fields and says what the timeline is to record, so no clock moves without a trace. */
function changeClock(
  { context: { db }, input, member }: { context: Context; input: { id: number; duty: Duty }; member: Member },
  change: (clock: Clock) => Promise<[ChangeKind, Entry['details']]>,
): Promise<Deadline> {
  const [{ id, duty }, actor] = [input, nameOf(member.user)];
  return withIncident(db, member, id, async (incident) => {
    const notice = await noticeOf(db, incident, duty);
    const calendar = await loadCalendar(db, member.organisationId);
    const deadline = (): Deadline => deadlineOf(notice, incident, calendar);
    const [kind, details] = await change({ incident, notice, deadline });
    await notice.save();
    await recordChange(db, incident, actor, kind, { ...details, duty });
    await recordActivity(db, member, kind === 'sent' ? 'incidentNoticeSent' : 'incidentDeadlineChanged', { id, duty });
    if (isTicking(deadline().state)) await reopen(db, incident, actor);
    return deadline();
  });
}

function afterKnown(field: string, moment: Date, { knownAt }: Incident): Date {
  if (moment < knownAt) throw invalidField(field, 'validation.incidentBeforeKnown');
  return moment;
}

export const clockRoutes: Route[] = [
  route(moveDeadline, (call) =>
    changeClock(call, async ({ incident, notice, deadline }) => {
      const { dueAt, reason } = call.input;
      requireUnsent(notice);
      const from = deadline().dueAt.toISOString();
      const ownDueAt = dueAt ? afterKnown('dueAt', readMoment('dueAt', dueAt, call.member), incident) : null;
      notice.set({ ownDueAt, dueReason: ownDueAt && reason });
      return [ownDueAt ? 'moved' : 'restored', { from, to: deadline().dueAt.toISOString(), remark: reason }];
    }),
  ),

  route(waiveNotice, (call) =>
    changeClock(call, async ({ notice }) => {
      requireUnsent(notice);
      notice.waivedReason = call.input.reason;
      return ['waived', { remark: call.input.reason }];
    }),
  ),

  route(resumeNotice, (call) =>
    changeClock(call, async ({ notice, deadline }) => {
      if (isTicking(deadline().state)) throw refuse(409, 'notice_unsent');
      const kind = notice.sentAt ? 'withdrawn' : 'resumed';
      notice.set({ waivedReason: null, sentAt: null, sending: null, letters: null, remindedFor: null });
      return [kind, { remark: call.input.reason }];
    }),
  ),

  route(recordNoticeSent, (call) =>
    changeClock(call, async ({ incident, notice, deadline }) => {
      const { context, member, input } = call;
      const { way, reference = '', locale = DEFAULT_LOCALE, fingerprint } = input;
      requireUnsent(notice);
      const now = new Date(Math.max(Date.now(), incident.knownAt.getTime()));
      const sentAt = input.sentAt ? afterKnown('sentAt', pastMoment('sentAt', input.sentAt, member), incident) : now;
      const dossier = await loadDossier(context, member, incident);
      const letters = composeLetters(dossier, notice.duty, sentAt);
      if (fingerprint && fingerprint !== fingerprintOf(letters)) throw refuse(409, 'notice_changed');
      notice.set({
        sentAt,
        waivedReason: null,
        sending: { way, reference, locale, recordedBy: nameOf(member.user), dueAt: deadline().dueAt.toISOString() },
        letters: { ...frozen(letters), sender: { name: member.organisation.name, address: dossier.profile.address } },
      });
      return ['sent', { to: sentAt.toISOString(), way, remark: reference }];
    }),
  ),

  route(correctNoticeSent, (call) =>
    changeClock(call, async ({ incident, notice }) => {
      const { id: _id, duty: _duty, sentAt: typed, ...fields } = call.input;
      if (!notice.sending || !notice.sentAt) throw refuse(409, 'notice_unsent');
      const sentAt = typed ? afterKnown('sentAt', pastMoment('sentAt', typed, call.member), incident) : notice.sentAt;
      const sending = { ...notice.sending, ...fields };
      notice.set({ sentAt, sending });
      return ['corrected', { to: sentAt.toISOString(), way: sending.way, remark: sending.reference }];
    }),
  ),
];
