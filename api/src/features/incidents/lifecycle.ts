import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { nameOf } from '#core/access/users.ts';
import { loadCalendar } from '#core/incidents/deadlines.ts';
import { dueByRule } from '#core/incidents/due.ts';
import {
  type Incident,
  type IncidentFields,
  incidentNotices,
  incidents,
  UNSETTLED,
} from '#core/incidents/incidents.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { type Severity, severities } from '#shared/catalog/findings.ts';
import { duties, dutyRules, type IncidentStatus, type Regime } from '#shared/catalog/incidents.ts';
import type { updateIncident } from '#shared/contract/incidents.ts';
import { type LinkedFinding, link } from './linked-findings.ts';
import { pastMoment } from './moments.ts';
import { partOf } from './own-incident.ts';
import { recordChange } from './timeline.ts';

interface Confirmation extends Pick<IncidentFields, 'organisationId' | 'title' | 'knownAt'> {
  severity?: Severity;
  regimes: Regime[];
  findings: LinkedFinding[];
  actor: string | null;
}

/** Resolves to whether any of them had not been started. */
async function startClocks(db: Database, incident: Incident, regimes: Regime[]): Promise<boolean> {
  const where = partOf(incident);
  const started = (await incidentNotices(db).findAll({ where, attributes: ['duty'] })).map(({ duty }) => duty);
  const fresh = duties.filter((duty) => regimes.includes(dutyRules[duty].regime) && !started.includes(duty));
  await incidentNotices(db).bulkCreate(fresh.map((duty) => ({ ...where, duty })));
  return fresh.length > 0;
}

/** Call it in the inbox's turn, so that none of the findings goes meanwhile. */
export async function openIncident(
  db: Database,
  { severity, regimes, findings, actor, ...fields }: Confirmation,
): Promise<Incident> {
  const incident = await incidents(db).create({
    ...fields,
    severity: severity ?? severities.find((each) => findings.some((finding) => finding.severity === each)) ?? 'high',
    status: 'open',
    occurredOn: null,
    peopleCount: null,
    dataClasses: null,
    closedAt: null,
    isSample: findings.some(({ isSample }) => isSample),
  });
  await link(db, incident, 'findingIds', findings);
  await startClocks(db, incident, regimes);
  await recordChange(db, incident, actor, 'confirmed', { to: incident.knownAt.toISOString() });
  return incident;
}

/** A closed incident has no running clock, so one that starts opens it again. */
export async function reopen(db: Database, incident: Incident, actor: string): Promise<void> {
  if (incident.status === 'closed') await setStatus(db, incident, actor, 'open');
}

async function setStatus(db: Database, incident: Incident, actor: string, status: IncidentStatus): Promise<void> {
  const count = await incidentNotices(db).count({ where: { ...partOf(incident), ...UNSETTLED } });
  if (status === 'closed' && count > 0) throw refuse(409, 'notices_unsent', { count });
  await incident.update({ status, closedAt: status === 'closed' ? new Date() : null });
  await recordChange(db, incident, actor, 'status', { status });
}

async function setKnownAt(db: Database, incident: Incident, actor: string, knownAt: Date): Promise<void> {
  if (knownAt.getTime() === incident.knownAt.getTime()) return;
  const notices = await incidentNotices(db).findAll({ where: partOf(incident), attributes: { exclude: ['letters'] } });
  if (notices.some(({ sentAt }) => sentAt && sentAt < knownAt))
    throw invalidField('knownAt', 'validation.incidentKnownAfterSent');
  if (notices.some(({ ownDueAt }) => ownDueAt && ownDueAt < knownAt))
    throw invalidField('knownAt', 'validation.incidentKnownAfterDue');
  const calendar = await loadCalendar(db, incident.organisationId);
  for (const notice of notices) {
    const { duty, sending, ownDueAt } = notice;
    if (!sending || ownDueAt) continue;
    // Shifted, not worked out anew, so that it keeps the period that it had when it was sent.
    const shift = Number(dueByRule(duty, knownAt, calendar)) - Number(dueByRule(duty, incident.knownAt, calendar));
    await notice.update({ sending: { ...sending, dueAt: new Date(Date.parse(sending.dueAt) + shift).toISOString() } });
  }
  await recordChange(db, incident, actor, 'knownAt', {
    from: incident.knownAt.toISOString(),
    to: knownAt.toISOString(),
  });
  incident.knownAt = knownAt;
}

/** Only the fields that are given change. Call it in the incident's turn. */
export async function changeIncident(
  db: Database,
  member: Member,
  incident: Incident,
  { knownAt, status, addRegime, ...fields }: Omit<z.output<typeof updateIncident.input>, 'id'>,
): Promise<void> {
  const actor = nameOf(member.user);
  if (knownAt) await setKnownAt(db, incident, actor, pastMoment('knownAt', knownAt, member));
  incident.set({ ...fields, ...(fields.dataClasses && { dataClasses: [...new Set(fields.dataClasses)] }) });
  const isOutOfOrder = (incident.occurredOn ?? '') > dayOf(incident.knownAt, member.organisation.timeZone);
  if (isOutOfOrder && (knownAt || fields.occurredOn))
    throw invalidField(fields.occurredOn ? 'occurredOn' : 'knownAt', 'validation.incidentOrder');
  await incident.save();

  if (addRegime && (await startClocks(db, incident, [addRegime]))) {
    await recordChange(db, incident, actor, 'started', { regime: addRegime });
    await reopen(db, incident, actor);
  }
  if (status && status !== incident.status) await setStatus(db, incident, actor, status);
}
