import type { Incident } from '#core/incidents/incidents.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { ChangeKind } from '#shared/catalog/incidents.ts';
import type { TimelineEntry } from '#shared/contract/incidents.ts';
import { partOf } from './own-incident.ts';

interface EntryFields extends Omit<TimelineEntry, 'happenedAt'> {
  organisationId: number;
  incidentId: number;
  happenedAt: Date;
  createdAt: Date;
}
export type Entry = Row<EntryFields>;

export const entries = organisationTable<Entry>('incident_entries', {
  id: column.id(),
  incidentId: column.number(),
  kind: column.text(),
  happenedAt: column.time(),
  actor: column.text(),
  text: column.json(),
  details: column.json(),
  createdAt: column.createdAt(),
});

/** Nobody can change or remove what is recorded this way. */
export async function recordChange(
  db: Database,
  incident: Incident,
  actor: string | null,
  kind: ChangeKind,
  details: Entry['details'] = {},
): Promise<void> {
  await entries(db).create({ ...partOf(incident), kind, actor, details, text: {}, happenedAt: new Date() });
}
