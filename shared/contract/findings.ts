import * as z from 'zod';
import { secretKinds } from '../catalog/credentials.ts';
import {
  confidences,
  findingEventTypes,
  findingKinds,
  findingStatuses,
  reasonCodes,
  severities,
} from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import {
  day,
  done,
  fileDownload,
  id,
  listOf,
  nothing,
  paging,
  requiredText,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';

export const MAX_CHANGED_AT_ONCE = 100;
export const findingOrders = ['severity', 'newest'] as const;

export const reason = z.object({ code: z.enum(reasonCodes), value: z.string().optional() });
export type Reason = z.infer<typeof reason>;

/** A copy of what was matched, so that a finding outlives its record. It never holds a password. */
export const evidence = z
  .object({
    login: z.string(),
    site: z.string(),
    secretKind: z.enum(secretKinds),
    victim: z.string(),
    group: z.string(),
    domains: z.array(z.string()),
    description: z.string(),
    dataClasses: z.array(z.string()),
    accounts: z.number(),
    breachDate: z.string(),
    cve: z.string(),
    product: z.string(),
    confidence: z.enum(confidences),
    cvss: z.number(),
    /** The name of the breach, list or log. */
    leakTitle: z.string(),
    /** A second name for the headline, such as the brand or the supplier concerned. */
    about: z.string(),
    title: z.string(),
    /** Masked text around the match. */
    excerpt: z.string(),
    highlights: z.array(z.string()),
    /** Whatever else was seen. Each `name` is a message key. */
    facts: z.array(z.object({ name: z.string(), value: z.string() })),
    /** The dashboard's page for what raised it. */
    path: z.string(),
    /** Its own report may not be passed on, as under TLP, whatever the terms of its source. */
    isRestricted: z.boolean(),
  })
  .partial();
export type Evidence = z.infer<typeof evidence>;

const assignee = z.object({ id: z.number(), name: z.string() });

export const finding = z.object({
  id: z.number(),
  kind: z.enum(findingKinds),
  severity: z.enum(severities),
  status: z.enum(findingStatuses),
  subject: z.string(),
  reasons: z.array(reason),
  evidence,
  sources: z.array(sourceCredit.extend({ seenAt: timestamp })),
  isHistorical: z.boolean(),
  isSample: z.boolean(),
  assignee: assignee.nullable(),
  dueOn: day.nullable(),
  /** Of its checklist. */
  doneSteps: z.array(z.string()),
  happenedAt: timestamp,
  createdAt: timestamp,
  changedAt: timestamp,
  closedAt: timestamp.nullable(),
});
export type Finding = z.infer<typeof finding>;

const findingFilter = z
  .object({
    status: z.enum(['open', ...findingStatuses]),
    severity: z.enum(severities),
    /** `kev` is a vulnerability of either kind that is known to be exploited. */
    kind: z.enum([...findingKinds, 'kev']),
    assignee: z.union([z.enum(['me', 'nobody']), id]),
    /** `overdue` is open, and past its due date. */
    timing: z.enum(['overdue', 'recent', 'historical']),
    /** A part of the subject. */
    query: z.string().trim().max(200),
    /** The first and last day on which it was found. */
    from: day,
    to: day,
    /** The same for the day on which it was closed. */
    closedFrom: day,
    closedTo: day,
  })
  .partial();
export type FindingFilter = z.infer<typeof findingFilter>;

export const listFindings = endpoint({
  summary: "The organisation's findings, the newest or the most severe first",
  method: 'GET',
  path: '/findings',
  access: 'findings.view',
  input: findingFilter.extend({ ...paging, order: z.enum(findingOrders).default('newest') }),
  output: listOf(finding),
});

export const pollFindings = endpoint({
  summary: 'The findings raised or changed since a cursor, oldest change first, with no gaps or repeats',
  method: 'GET',
  path: '/findings/changes',
  access: 'findings.view',
  input: z.object({
    cursor: z
      .string()
      .regex(/^\d{1,16}$/, 'validation.invalidFormat')
      .nullish(),
    limit: paging.limit.unwrap().default(100),
  }),
  /** `nextCursor` is never null: keep it for the next poll. `total` is how many were waiting, these included. */
  output: listOf(finding).extend({ nextCursor: z.string(), hasMore: z.boolean() }),
});

export const exportFindings = endpoint({
  summary: 'The findings that match a filter, as a spreadsheet',
  method: 'POST',
  path: '/findings/export',
  access: 'export',
  input: findingFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});

export const getFinding = endpoint({
  summary: 'One finding',
  method: 'GET',
  path: '/findings/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: finding,
});

const triage = z
  .object({ status: z.enum(findingStatuses), assigneeId: id.nullable(), dueOn: day.nullable() })
  .partial();
export type Triage = z.infer<typeof triage>;

export const updateFinding = endpoint({
  summary: "Change a finding's status, assignee or due date, or tick a step of its checklist",
  method: 'PATCH',
  path: '/findings/{id}',
  access: 'findings.update',
  input: triage.extend({ id, step: z.object({ name: requiredText(64), isDone: z.boolean() }).optional() }),
  output: finding,
});

export const updateFindings = endpoint({
  summary: 'Make one change to several findings: all of them, or none',
  method: 'POST',
  path: '/findings/bulk',
  access: 'findings.update',
  input: triage.extend({ ids: z.array(id).min(1, 'validation.atLeastOne').max(MAX_CHANGED_AT_ONCE) }),
  output: done,
});

export const listAssignees = endpoint({
  summary: 'The members to whom a finding can be given',
  method: 'GET',
  path: '/findings/assignees',
  access: 'findings.view',
  input: nothing,
  output: z.object({ items: z.array(assignee) }),
});

const findingEvent = z.object({
  id: z.number(),
  type: z.enum(findingEventTypes),
  /** Null for Ronda itself. */
  actor: z.string().nullable(),
  value: z.string(),
  createdAt: timestamp,
});
export type FindingEvent = z.infer<typeof findingEvent>;

export const listFindingEvents = endpoint({
  summary: "A finding's comments and changes, newest first",
  method: 'GET',
  path: '/findings/{id}/events',
  access: 'findings.view',
  input: z.object({ id, ...paging }),
  output: listOf(findingEvent),
});

export const commentOnFinding = endpoint({
  summary: 'Add a comment to a finding',
  method: 'POST',
  path: '/findings/{id}/comments',
  access: 'findings.update',
  input: z.object({ id, text: requiredText(2000) }),
  output: findingEvent,
});
