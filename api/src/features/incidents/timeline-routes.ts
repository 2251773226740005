import { Op } from 'sequelize';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import type { Incident } from '#core/incidents/incidents.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { invalidField, notFound } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { entryKinds } from '#shared/catalog/incidents.ts';
import {
  addTimelineEntry,
  listIncidentTimeline,
  removeTimelineEntry,
  updateTimelineEntry,
} from '#shared/contract/incidents.ts';
import { pastMoment } from './moments.ts';
import { ownIncident, partOf, withIncident } from './own-incident.ts';
import { type Entry, entries } from './timeline.ts';

function written(text: Entry['text']): Entry['text'] {
  const languages = Object.entries(text).filter(([, words]) => words);
  if (languages.length === 0) throw invalidField('text', 'validation.incidentOneLanguage');
  return Object.fromEntries(languages);
}

function writtenEntry(db: Database, incident: Incident, id: number): Promise<Entry> {
  return entries(db).findOne({ where: { ...partOf(incident), id, kind: [...entryKinds] }, rejectOnEmpty: notFound() });
}

export const timelineRoutes: Route[] = [
  route(listIncidentTimeline, async ({ context: { db }, input: { id, cursor, limit }, member }) => {
    const where = partOf(await ownIncident(db, member, id));
    const [time = 0, lastId] = readCursor(cursor, 2);
    const happenedAt = new Date(time);
    const earlier = { [Op.or]: [{ happenedAt: { [Op.lt]: happenedAt } }, { happenedAt, id: { [Op.lt]: lastId } }] };
    const rows = await entries(db).findAll({
      where: { ...where, ...(cursor && earlier) },
      order: [
        ['happenedAt', 'DESC'],
        ['id', 'DESC'],
      ],
      limit: limit + 1,
    });
    return toPage(rows, limit, await entries(db).count({ where }), (row) => [row.happenedAt.getTime(), row.id]);
  }),

  route(addTimelineEntry, ({ context: { db }, input: { id, kind, happenedAt, text }, member }) =>
    withIncident(db, member, id, async (incident) => {
      await recordActivity(db, member, 'incidentTimelineChanged', { id });
      return entries(db).create({
        ...partOf(incident),
        kind,
        happenedAt: happenedAt ? pastMoment('happenedAt', happenedAt, member) : new Date(),
        actor: nameOf(member.user),
        text: written(text),
        details: {},
      });
    }),
  ),

  route(updateTimelineEntry, ({ context: { db }, input: { id, entryId, kind, happenedAt, text }, member }) =>
    withIncident(db, member, id, async (incident) => {
      const entry = await writtenEntry(db, incident, entryId);
      await recordActivity(db, member, 'incidentTimelineChanged', { id });
      return entry.update({
        kind: kind ?? entry.kind,
        happenedAt: happenedAt ? pastMoment('happenedAt', happenedAt, member) : entry.happenedAt,
        text: written({ ...entry.text, ...text }),
      });
    }),
  ),

  route(removeTimelineEntry, ({ context: { db }, input: { id, entryId }, member }) =>
    withIncident(db, member, id, async (incident) => {
      await (await writtenEntry(db, incident, entryId)).destroy();
      await recordActivity(db, member, 'incidentTimelineChanged', { id });
      return DONE;
    }),
  ),
];
