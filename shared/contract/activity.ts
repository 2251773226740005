import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { listOf, paging, timestamp } from './fields.ts';

/** Its sentence is the message `activity.actions.<action>`, filled in with the details. */
const activityEntry = z.object({
  id: z.number(),
  /** Null for the command line and for Ronda's own jobs. */
  actor: z.string().nullable(),
  action: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.number()])),
  ip: z.string().nullable(),
  createdAt: timestamp,
});
export type ActivityEntry = z.infer<typeof activityEntry>;

export const listActivity = endpoint({
  summary: 'Who did what in the organisation, newest first',
  method: 'GET',
  path: '/activity',
  access: 'activity.view',
  input: z.object(paging),
  output: listOf(activityEntry),
});
