import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { Severity } from '#shared/catalog/findings.ts';
import type { Duty, IncidentStatus } from '#shared/catalog/incidents.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Letter } from '#shared/contract/incident-notices.ts';
import type { Sending } from '#shared/contract/incidents.ts';

export interface IncidentFields {
  id: number;
  organisationId: number;
  title: string;
  severity: Severity;
  status: IncidentStatus;
  /** Every deadline counts from this. */
  knownAt: Date;
  /** A day in the organisation's time zone. */
  occurredOn: string | null;
  /** These two follow the findings while they are null. */
  peopleCount: number | null;
  dataClasses: string[] | null;
  isSample: boolean;
  closedAt: Date | null;
  createdAt: Date;
}
export type Incident = Row<IncidentFields>;

export const incidents = organisationTable<Incident>('incidents', {
  id: column.id(),
  title: column.text(),
  severity: column.text(),
  status: column.text(),
  knownAt: column.time(),
  occurredOn: column.text(),
  peopleCount: column.number(),
  dataClasses: column.json(),
  isSample: column.flag(),
  closedAt: column.time(),
  createdAt: column.createdAt(),
});

interface NoticeFields {
  id: number;
  organisationId: number;
  incidentId: number;
  duty: Duty;
  /** Null follows the rule. */
  ownDueAt: Date | null;
  dueReason: string | null;
  waivedReason: string | null;
  sentAt: Date | null;
  /** `dueAt` is the deadline as it was then, so that a later change of the rules rewrites no history. */
  sending: (Sending & { dueAt: string }) | null;
  /** The text as it was sent, and the letterhead that it had. */
  letters: (Record<Locale, Letter> & { sender: { name: string; address: string } }) | null;
  /** The deadline of which members were last reminded, and how far those reminders got. */
  remindedFor: Date | null;
  remindedStage: number | null;
}
export type IncidentNotice = Row<NoticeFields>;

/** One row for each notice that an incident calls for. */
export const incidentNotices = organisationTable<IncidentNotice>('incident_notices', {
  id: column.id(),
  incidentId: column.number(),
  duty: column.text(),
  ownDueAt: column.time(),
  dueReason: column.text(),
  waivedReason: column.text(),
  sentAt: column.time(),
  sending: column.json(),
  letters: column.json(),
  remindedFor: column.time(),
  remindedStage: column.number(),
});

/** The notices whose clocks run. */
export const UNSETTLED = { sentAt: null, waivedReason: null };
