import * as z from 'zod';
import { type ActivityTopic, activityTopics } from '../catalog/activity.ts';
import { endpoint } from './endpoint.ts';
import { dateRange, fileDownload, listOf, paging, spreadsheetFormat, timestamp } from './fields.ts';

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

const activityFilter = z.object({
  ...dateRange,
  /** Part of the address of whoever acted. */
  actor: z.string().trim().max(254).optional(),
  topic: z.enum(Object.keys(activityTopics) as ActivityTopic[]).optional(),
});
export type ActivityFilter = z.infer<typeof activityFilter>;

export const listActivity = endpoint({
  summary: 'Who did what in the organisation, newest first',
  method: 'GET',
  path: '/activity',
  access: 'activity.view',
  input: activityFilter.extend(paging),
  output: listOf(activityEntry),
});

export const exportActivity = endpoint({
  summary: 'The entries that match a filter, as a spreadsheet. It needs the permission to export too',
  method: 'POST',
  path: '/activity/export',
  access: 'activity.view',
  input: activityFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});
