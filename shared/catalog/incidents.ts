import type { Translate } from './locales.ts';

export const incidentActivity = [
  'incidentConfirmed',
  'incidentUpdated',
  'incidentDeleted',
  'incidentTextSaved',
  'incidentTimelineChanged',
  'incidentDeadlineChanged',
  'incidentNoticeSent',
  'incidentNoticeDownloaded',
  'incidentProfileSaved',
] as const;

export const incidentStatuses = ['open', 'contained', 'closed'] as const;
export type IncidentStatus = (typeof incidentStatuses)[number];

export const regimes = ['pdp', 'bssn', 'ojk'] as const;
export type Regime = (typeof regimes)[number];

/** A notice that a regime asks for. Each has the messages under `incidents.duties.<duty>`. */
export const duties = ['pdp-people', 'pdp-authority', 'bssn', 'ojk-initial', 'ojk-report'] as const;
export type Duty = (typeof duties)[number];

/** The periods come from secondary sources, so an organisation can set its own. */
export const dutyRules: Record<Duty, { regime: Regime; period: number; unit: 'hours' | 'workingDays' }> = {
  'pdp-people': { regime: 'pdp', period: 72, unit: 'hours' },
  'pdp-authority': { regime: 'pdp', period: 72, unit: 'hours' },
  bssn: { regime: 'bssn', period: 24, unit: 'hours' },
  'ojk-initial': { regime: 'ojk', period: 24, unit: 'hours' },
  'ojk-report': { regime: 'ojk', period: 5, unit: 'workingDays' },
};

/** `late` was sent after its deadline; `waived` is marked as not required. */
export const deadlineStates = ['running', 'overdue', 'met', 'late', 'waived'] as const;
export type DeadlineState = (typeof deadlineStates)[number];

export const isTicking = (state: DeadlineState): boolean => state === 'running' || state === 'overdue';

export const sendingWays = ['email', 'portal', 'letter', 'by-hand', 'message', 'announcement', 'other'] as const;
export type SendingWay = (typeof sendingWays)[number];

/** What people add to a timeline. Events and actions go into the notices, and notes never do. */
export const entryKinds = ['event', 'action', 'note'] as const;
export type EntryKind = (typeof entryKinds)[number];

/** What Ronda adds to it. */
export const changeKinds = [
  'confirmed',
  'status',
  'knownAt',
  'linked',
  'unlinked',
  'started',
  'moved',
  'restored',
  'waived',
  'resumed',
  'sent',
  'corrected',
  'withdrawn',
  'reminded',
] as const;
export type ChangeKind = (typeof changeKinds)[number];

/** What the team writes once about an incident, in each language, for every notice to use. */
export const accountParts = ['description', 'systems', 'cause', 'impact', 'recovery', 'prevention'] as const;
export type AccountPart = (typeof accountParts)[number];

export const standingNeeds = [
  'address',
  'officerName',
  'officerContact',
  'signer',
  'pdpAuthority',
  'sectorCsirt',
] as const;

/** What a notice can lack. Each has the message `incidents.needs.<need>`. */
export const needs = [
  ...accountParts,
  'occurredOn',
  'dataClasses',
  'peopleCount',
  'actions',
  ...standingNeeds,
] as const;
export type Need = (typeof needs)[number];

export const letterSections = [
  'number',
  'subject',
  'recipient',
  'opening',
  'reporter',
  'description',
  'systems',
  'data',
  'people',
  'when',
  'chronology',
  'cause',
  'impact',
  'handling',
  'recovery',
  'prevention',
  'advice',
  'peopleTold',
  'firstNotice',
  'contact',
  'closing',
  'signature',
  'copy',
] as const;
export type LetterSection = (typeof letterSections)[number];

/** "5 h 20 min left" or "2 days 1 h overdue": the two largest units, rounded down. */
export function timeLeft(milliseconds: number, t: Translate): string {
  const minutes = Math.floor(Math.abs(milliseconds) / 60_000);
  const amounts = { days: Math.floor(minutes / 1440), hours: Math.floor(minutes / 60) % 24, minutes: minutes % 60 };
  const units = (amounts.days > 0 ? (['days', 'hours'] as const) : (['hours', 'minutes'] as const))
    .filter((unit) => amounts[unit] > 0)
    .map((unit) => t(`incidents.units.${unit}`, { count: amounts[unit] }));
  const span = units.join(' ') || t('incidents.units.moment');
  return t(milliseconds < 0 ? 'incidents.overdueBy' : 'incidents.left', { span });
}
