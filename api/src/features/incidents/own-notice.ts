import { type Incident, type IncidentNotice, incidentNotices } from '#core/incidents/incidents.ts';
import { notFound, refuse } from '#core/refusal.ts';
import type { Database } from '#platform/db/database.ts';
import type { Duty } from '#shared/catalog/incidents.ts';
import { partOf } from './own-incident.ts';

export function noticeOf(db: Database, incident: Incident, duty: Duty): Promise<IncidentNotice> {
  return incidentNotices(db).findOne({ where: { ...partOf(incident), duty }, rejectOnEmpty: notFound() });
}

export function requireUnsent({ sending }: IncidentNotice): void {
  if (sending) throw refuse(409, 'notice_frozen', { name: sending.recordedBy });
}
