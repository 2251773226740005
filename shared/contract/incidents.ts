import * as z from 'zod';
import { severities } from '../catalog/findings.ts';
import {
  accountParts,
  changeKinds,
  deadlineStates,
  duties,
  entryKinds,
  incidentStatuses,
  needs,
  regimes,
  sendingWays,
} from '../catalog/incidents.ts';
import { endpoint } from './endpoint.ts';
import { day, done, email, id, listOf, locale, nothing, paging, requiredText, timestamp } from './fields.ts';
import { finding, MAX_CHANGED_AT_ONCE } from './findings.ts';

export const shortText = z.string().trim().max(200);
export const reason = requiredText(500);
export const duty = z.enum(duties);
const findingIds = z.array(id).max(MAX_CHANGED_AT_ONCE);

/** ISO 8601. Without an offset it is in the organisation's time zone. */
export const moment = z.iso.datetime({ offset: true, local: true });

const incidentProfile = z.object({
  /** Those that a new incident starts with. */
  regimes: z.array(z.enum(regimes)).max(regimes.length),
  address: z.string().trim().max(500),
  officerName: shortText,
  officerEmail: z.union([z.literal(''), email], 'validation.emailInvalid'),
  officerPhone: shortText,
  signerName: shortText,
  signerTitle: shortText,
  pdpAuthority: z.string().trim().max(500),
  sectorCsirt: z.string().trim().max(500),
  ojkOffice: z.string().trim().max(500),
  /** In hours or working days, as the duty counts. One that is absent follows the rule. */
  periods: z.partialRecord(duty, z.number().int().min(1).max(720)),
  /** From 1 for Monday. */
  workingDays: z.array(z.number().int().min(1).max(7)).min(1, 'validation.atLeastOne').max(7),
  holidays: z.array(z.object({ day, name: z.string().trim().max(100) })).max(400),
});
export type IncidentProfile = z.infer<typeof incidentProfile>;

export const getIncidentProfile = endpoint({
  summary: "The organisation's standing facts for notices: who reports, to whom, and its working days",
  method: 'GET',
  path: '/incidents/profile',
  access: 'findings.view',
  input: nothing,
  output: incidentProfile,
});

export const updateIncidentProfile = endpoint({
  summary: 'Change standing facts. Running deadlines and unsent drafts follow',
  method: 'PATCH',
  path: '/incidents/profile',
  access: 'incidents.manage',
  input: incidentProfile.partial(),
  output: incidentProfile,
});

const sending = z.object({ way: z.enum(sendingWays), reference: z.string(), locale, recordedBy: z.string() });
export type Sending = z.infer<typeof sending>;

export const deadline = z.object({
  duty,
  state: z.enum(deadlineStates),
  dueAt: timestamp,
  /** Why it was moved from the rule's time, if it was. */
  dueReason: z.string().nullable(),
  waivedReason: z.string().nullable(),
  sentAt: timestamp.nullable(),
  sending: sending.nullable(),
});
export type Deadline = z.infer<typeof deadline>;

const incidentSummary = z.object({
  id: z.number(),
  title: z.string(),
  severity: z.enum(severities),
  status: z.enum(incidentStatuses),
  knownAt: timestamp,
  isSample: z.boolean(),
  closedAt: timestamp.nullable(),
  /** The nearest first. */
  deadlines: z.array(deadline),
});
export type IncidentSummary = z.infer<typeof incidentSummary>;

export const savedText = z.object({
  text: z.string(),
  /** To send back with a change. 0 until someone has written it. */
  version: z.number(),
  editor: z.string().nullable(),
  editedAt: z.iso.datetime().nullable(),
});
export type SavedText = z.infer<typeof savedText>;

const incident = incidentSummary.extend({
  occurredOn: day.nullable(),
  /** As the team stated them. Null follows the findings. */
  peopleCount: z.number().nullable(),
  dataClasses: z.array(z.string()).nullable(),
  fromFindings: z.object({
    findings: z.number(),
    /** Linked, but not to be shown: their domain is no longer verified, or a key may not have them. */
    withheld: z.number(),
    people: z.number(),
    staff: z.number(),
    customers: z.number(),
    dataClasses: z.array(z.string()),
  }),
  account: z.array(savedText.extend({ part: z.enum(accountParts), locale })),
  /** For each unsent notice, what its Indonesian or English text still lacks. */
  missing: z.array(z.object({ duty, locale, needs: z.array(z.enum(needs)) })),
  /** A deadline counts working days through a year for which no holiday is listed. */
  lacksHolidays: z.boolean(),
});
export type Incident = z.infer<typeof incident>;

export const listIncidents = endpoint({
  summary: "The organisation's incidents with their deadlines, newest first",
  method: 'GET',
  path: '/incidents',
  access: 'findings.view',
  input: z.object({ ...paging, status: z.enum(['active', ...incidentStatuses]).optional(), findingId: id.optional() }),
  output: listOf(incidentSummary),
});

export const listRunningDeadlines = endpoint({
  summary: 'The notices that are still to be sent, the nearest deadline first',
  method: 'GET',
  path: '/incidents/deadlines',
  access: 'findings.view',
  input: nothing,
  output: z.object({
    items: z.array(deadline.extend({ incident: incidentSummary.pick({ id: true, title: true, isSample: true }) })),
  }),
});

export const confirmIncident = endpoint({
  summary: 'Confirm an incident, with or without findings, and start its deadlines',
  method: 'POST',
  path: '/incidents',
  access: 'incidents.manage',
  input: z.object({
    title: requiredText(200),
    /** Now, unless given. */
    knownAt: moment.optional(),
    /** That of the most severe finding, unless given. */
    severity: z.enum(severities).optional(),
    /** Those of the standing facts, unless given. */
    regimes: incidentProfile.shape.regimes.optional(),
    findingIds: findingIds.default([]),
  }),
  output: incident,
});

export const getIncident = endpoint({
  summary: 'One incident',
  method: 'GET',
  path: '/incidents/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: incident,
});

export const updateIncident = endpoint({
  summary: "Change an incident's facts or status, or start the deadlines of another regime",
  method: 'PATCH',
  path: '/incidents/{id}',
  access: 'incidents.manage',
  input: z
    .object({
      title: requiredText(200),
      severity: z.enum(severities),
      status: z.enum(incidentStatuses),
      knownAt: moment,
      occurredOn: day.nullable(),
      peopleCount: z.number().int().min(0).max(10_000_000_000).nullable(),
      dataClasses: z.array(requiredText(100)).max(100).nullable(),
      addRegime: z.enum(regimes),
    })
    .partial()
    .extend({ id }),
  output: incident,
});

export const deleteIncident = endpoint({
  summary: 'Delete an incident of which no notice was sent',
  method: 'DELETE',
  path: '/incidents/{id}',
  access: 'incidents.manage',
  input: z.object({ id }),
  output: done,
});

export const listIncidentFindings = endpoint({
  summary: "An incident's findings, newest first",
  method: 'GET',
  path: '/incidents/{id}/findings',
  access: 'findings.view',
  input: z.object({ id, ...paging }),
  output: listOf(finding),
});

export const linkIncidentFindings = endpoint({
  summary: 'Add findings to an incident, or take them out of it',
  method: 'POST',
  path: '/incidents/{id}/findings',
  access: 'incidents.manage',
  input: z.object({ id, add: findingIds.default([]), remove: findingIds.default([]) }),
  output: done,
});

const entryText = z.partialRecord(locale, z.string().trim().max(2000));

const entry = z.object({
  id: z.number(),
  kind: z.enum([...entryKinds, ...changeKinds]),
  happenedAt: timestamp,
  /** Null for Ronda itself. */
  actor: z.string().nullable(),
  text: entryText,
  /** Of a change that Ronda recorded. */
  details: z
    .object({
      duty,
      regime: z.enum(regimes),
      status: z.enum(incidentStatuses),
      way: z.enum(sendingWays),
      count: z.number(),
      from: z.string(),
      to: z.string(),
      remark: z.string(),
    })
    .partial(),
});
export type TimelineEntry = z.infer<typeof entry>;

export const listIncidentTimeline = endpoint({
  summary: "An incident's events, actions, notes and changes, the latest first",
  method: 'GET',
  path: '/incidents/{id}/timeline',
  access: 'findings.view',
  input: z.object({ id, ...paging }),
  output: listOf(entry),
});

export const addTimelineEntry = endpoint({
  summary: 'Record an event, an action taken or a note, in one language or both',
  method: 'POST',
  path: '/incidents/{id}/timeline',
  access: 'incidents.manage',
  example: { text: { en: 'The exposed passwords were reset.' } },
  input: z.object({ id, kind: z.enum(entryKinds), happenedAt: moment.optional(), text: entryText }),
  output: entry,
});

export const updateTimelineEntry = endpoint({
  summary: 'Correct or translate an event, an action or a note. A language that is not given stays as it is',
  method: 'PATCH',
  path: '/incidents/{id}/timeline/{entryId}',
  access: 'incidents.manage',
  input: addTimelineEntry.input.partial().extend({ id, entryId: id }),
  output: entry,
});

export const removeTimelineEntry = endpoint({
  summary: 'Remove an event, an action or a note. What Ronda recorded stays',
  method: 'DELETE',
  path: '/incidents/{id}/timeline/{entryId}',
  access: 'incidents.manage',
  input: z.object({ id, entryId: id }),
  output: done,
});

/** A change is refused with `edit_conflict` unless `version` is that of the stored text. */
export const textChange = { id, locale, version: z.number().int().min(0) };
export const MAX_TEXT = 20_000;

export const saveIncidentAccount = endpoint({
  summary: 'Write one part of the account of an incident, which its notices quote',
  method: 'PATCH',
  path: '/incidents/{id}/account',
  access: 'incidents.manage',
  input: z.object({ ...textChange, part: z.enum(accountParts), text: z.string().trim().max(MAX_TEXT) }),
  output: savedText,
});
