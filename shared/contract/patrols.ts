// Cyber patrols and the three schedulers. They share these routes, each kind under its own segment.
import * as z from 'zod';
import { findingKinds, severities } from '../catalog/findings.ts';
import {
  detectionTypes,
  frequencies,
  type PatrolSegment,
  patrolKinds,
  patrolSegments,
  runProblems,
} from '../catalog/patrols.ts';
import { endpoint } from './endpoint.ts';
import { consent, done, id, listOf, paging, requiredText, sourceCredit, timeOfDay, timestamp } from './fields.ts';
import { evidence, reason } from './findings.ts';
import { detectionRule } from './patrol-rules.ts';
import { allowance } from './subscription.ts';

const scheduler = z.enum(Object.keys(patrolSegments) as PatrolSegment[]);
const one = z.object({ scheduler, id });

/** In the organisation's time zone. `at` counts daily and weekly, and `weekday` (from 1 for Monday) weekly. */
const schedule = z.object({
  every: z.enum(frequencies),
  at: timeOfDay.default('07:00'),
  weekday: z.number().int().min(1).max(7).default(1),
});
export type Schedule = z.infer<typeof schedule>;

/** As in the search module. An empty query is all that the module holds. */
const search = z.object({ type: requiredText(32).default('all'), query: z.string().trim().max(500).default('') });
export type SavedSearch = z.infer<typeof search>;

/** A cyber patrol has targets and a detection, and a scheduler a search. */
const subject = {
  targetIds: z.array(id).max(20).default([]),
  detectionId: id.optional(),
  search: search.optional(),
};
const fields = z.object({
  scheduler,
  name: requiredText(100),
  ...subject,
  schedule,
  isImportant: z.boolean().default(false),
});
export type PatrolFields = z.infer<typeof fields>;

const problem = z.object({ code: z.enum(runProblems), value: z.string().optional() });
export type Problem = z.infer<typeof problem>;

const run = z.object({
  id: z.number(),
  cause: z.enum(['schedule', 'request', 'arrival']),
  resultCount: z.number(),
  /** With any, a part of it was not checked. */
  problems: z.array(problem),
  /** There was more than one run reads, and the oldest was left out. */
  isCut: z.boolean(),
  startedAt: timestamp,
  finishedAt: timestamp,
});
export type PatrolRun = z.infer<typeof run>;

const named = z.object({ id: z.number(), name: z.string() });

const patrol = z.object({
  id: z.number(),
  kind: z.enum(patrolKinds),
  name: z.string(),
  targets: z.array(named),
  detection: named.extend({ type: z.enum(detectionTypes) }).nullable(),
  search: search.nullable(),
  schedule,
  isImportant: z.boolean(),
  isSample: z.boolean(),
  state: z.enum(['running', 'stopped', 'detection-stopped', 'expired']),
  /** A run has been asked for, and has not ended. */
  isQueued: z.boolean(),
  nextRunAt: timestamp.nullable(),
  lastRun: run.nullable(),
  resultCount: z.number(),
});
export type Patrol = z.infer<typeof patrol>;

export const shownResult = z.object({
  kind: z.enum(findingKinds),
  severity: z.enum(severities),
  subject: z.string(),
  reasons: z.array(reason),
  evidence,
  source: sourceCredit,
});
const result = shownResult.extend({ happenedAt: timestamp, findingId: z.number().optional() });
export type PatrolResult = z.infer<typeof result>;

export const listPatrols = endpoint({
  summary: 'The patrols or schedulers of a segment, newest first',
  method: 'GET',
  path: '/{scheduler}',
  access: 'findings.view',
  input: z.object({ scheduler }),
  output: listOf(patrol).extend({ allowance }),
});

export const addPatrol = endpoint({
  summary: 'Create a patrol or a scheduler. Its first run starts at once',
  method: 'POST',
  path: '/{scheduler}',
  access: 'patrol.manage',
  example: { scheduler: 'ransomware-scheduler', search: { type: 'country', query: 'ID' } },
  input: fields.extend({ consent }),
  output: patrol,
});

export const previewPatrol = endpoint({
  summary: 'What a rule would match now. `rule` stands in for a detection that is not saved. Nothing is stored',
  method: 'POST',
  path: '/{scheduler}/preview',
  access: 'patrol.manage',
  example: { scheduler: 'ransomware-scheduler', search: { type: 'country', query: 'ID' } },
  input: z.object({ scheduler, ...subject, rule: detectionRule.optional() }),
  output: z.object({ items: z.array(result), total: z.number(), isCut: z.boolean(), problems: z.array(problem) }),
});

export const getPatrol = endpoint({
  summary: 'One patrol or scheduler',
  method: 'GET',
  path: '/{scheduler}/{id}',
  access: 'findings.view',
  input: one,
  output: patrol,
});

export const findPatrol = endpoint({
  summary: 'One patrol or scheduler, of whichever kind',
  method: 'GET',
  path: '/patrols/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: patrol,
});

export const updatePatrol = endpoint({
  summary: "Replace a patrol's or a scheduler's fields",
  method: 'PATCH',
  path: '/{scheduler}/{id}',
  access: 'patrol.manage',
  input: fields.extend({ id }),
  output: patrol,
});

export const switchPatrol = endpoint({
  summary: 'Stop it, or continue it and catch up',
  method: 'POST',
  path: '/{scheduler}/{id}/state',
  access: 'patrol.manage',
  input: one.extend({ isStopped: z.boolean() }),
  output: patrol,
});

export const runPatrolNow = endpoint({
  summary: 'Ask for a run now. The schedule stays as it is',
  method: 'POST',
  path: '/{scheduler}/{id}/run',
  access: 'patrol.manage',
  input: one,
  output: patrol,
});

export const removePatrol = endpoint({
  summary: 'Remove it with its runs and results. Its findings stay',
  method: 'DELETE',
  path: '/{scheduler}/{id}',
  access: 'patrol.manage',
  input: one,
  output: done,
});

export const listRuns = endpoint({
  summary: 'The runs of the last 90 days, newest first',
  method: 'GET',
  path: '/{scheduler}/{id}/runs',
  access: 'findings.view',
  input: one.extend(paging),
  output: listOf(run),
});

export const listResults = endpoint({
  summary: 'What it has found, in one run or in all, newest first',
  method: 'GET',
  path: '/{scheduler}/{id}/results',
  access: 'findings.view',
  input: one.extend({ ...paging, runId: id.optional() }),
  output: listOf(result.extend({ id: z.number() })),
});
