import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { type DeadlineState, duties, isTicking } from '#shared/catalog/incidents.ts';
import { organisations } from '../access/organisations.ts';
import { type Calendar, dueByRule } from './due.ts';
import {
  type Incident,
  type IncidentFields,
  type IncidentNotice,
  incidentNotices,
  incidents,
  UNSETTLED,
} from './incidents.ts';
import { loadProfile } from './profile.ts';

export interface Deadline extends Pick<IncidentNotice, 'duty' | 'dueReason' | 'waivedReason' | 'sentAt' | 'sending'> {
  state: DeadlineState;
  dueAt: Date;
}
export type IncidentWithDeadlines = IncidentFields & { deadlines: Deadline[] };

export async function loadCalendar(db: Database, organisationId: number): Promise<Calendar> {
  const { timeZone } = await organisations(db).findByPk(organisationId, { rejectOnEmpty: true });
  return { ...(await loadProfile(db, organisationId)), timeZone };
}

function stateOf({ sentAt, waivedReason }: IncidentNotice, dueAt: Date): DeadlineState {
  if (sentAt) return sentAt > dueAt ? 'late' : 'met';
  if (waivedReason) return 'waived';
  return new Date() > dueAt ? 'overdue' : 'running';
}

/** A running deadline is worked out each time, so it follows the time zone, the holidays and the periods. */
export function deadlineOf(notice: IncidentNotice, { knownAt }: Incident, calendar: Calendar): Deadline {
  const { duty, ownDueAt, dueReason, waivedReason, sentAt, sending } = notice;
  const dueAt = sending ? new Date(sending.dueAt) : (ownDueAt ?? dueByRule(duty, knownAt, calendar));
  return { duty, state: stateOf(notice, dueAt), dueAt, dueReason, waivedReason, sentAt, sending };
}

const nearestFirst = (a: Deadline, b: Deadline): number =>
  a.dueAt.getTime() - b.dueAt.getTime() || duties.indexOf(a.duty) - duties.indexOf(b.duty);

export async function withDeadlines(
  db: Database,
  organisationId: number,
  rows: Incident[],
): Promise<IncidentWithDeadlines[]> {
  if (rows.length === 0) return [];
  const calendar = await loadCalendar(db, organisationId);
  const notices = await incidentNotices(db).findAll({
    where: { organisationId, incidentId: rows.map(({ id }) => id) },
    attributes: { exclude: ['letters'] },
  });
  const byIncident = Map.groupBy(notices, (notice) => notice.incidentId);
  return rows.map((incident) => ({
    ...incident.get(),
    deadlines: (byIncident.get(incident.id) ?? [])
      .map((notice) => deadlineOf(notice, incident, calendar))
      .sort(nearestFirst),
  }));
}

/** The notices that are still to be sent, overdue or not, the nearest first. */
export async function runningDeadlines(
  db: Database,
  organisationId: number,
): Promise<(Deadline & { incident: IncidentFields })[]> {
  const unsent = await incidentNotices(db).findAll({
    where: { organisationId, ...UNSETTLED },
    attributes: ['incidentId'],
  });
  const rows = await incidents(db).findAll({ where: { organisationId, id: unsent.map((each) => each.incidentId) } });
  return (await withDeadlines(db, organisationId, rows))
    .flatMap(({ deadlines, ...incident }) => deadlines.map((deadline) => ({ ...deadline, incident })))
    .filter(({ state }) => isTicking(state))
    .sort(nearestFirst);
}

/**
 * Those that became known or were confirmed from `from` to `to`, both included, oldest first. One that is confirmed
 * after its month was reported would otherwise be in no monthly report.
 */
export async function incidentsBetween(
  db: Database,
  organisationId: number,
  from: Date,
  to: Date,
): Promise<IncidentWithDeadlines[]> {
  const within = { [Op.between]: [from, to] as [Date, Date] };
  const where = { organisationId, [Op.or]: [{ knownAt: within }, { createdAt: within }] };
  return withDeadlines(db, organisationId, await incidents(db).findAll({ where, order: ['knownAt', 'id'] }));
}

/** Whenever they became known, each with only those of its notices that are unsent, or went late from `from` to `to`. */
export async function incidentsOwing(
  db: Database,
  organisationId: number,
  from: Date,
  to: Date,
): Promise<IncidentWithDeadlines[]> {
  const notices = await incidentNotices(db).findAll({
    where: { organisationId, [Op.or]: [UNSETTLED, { sentAt: { [Op.between]: [from, to] as [Date, Date] } }] },
    attributes: ['incidentId'],
  });
  const where = { organisationId, id: notices.map(({ incidentId }) => incidentId) };
  const all = await withDeadlines(db, organisationId, await incidents(db).findAll({ where, order: ['knownAt', 'id'] }));
  const isOwed = ({ state, sentAt }: Deadline): boolean =>
    sentAt ? state === 'late' && sentAt >= from && sentAt <= to : isTicking(state);
  return all
    .map((incident) => ({ ...incident, deadlines: incident.deadlines.filter(isOwed) }))
    .filter(({ deadlines }) => deadlines.length > 0);
}
