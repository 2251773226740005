import * as z from 'zod';
import { severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import { nothing, sourceCredit, timestamp } from './fields.ts';
import { finding } from './findings.ts';
import { datasetStatus } from './sources.ts';

const overview = z.object({
  openFindings: z.record(z.enum(severities), z.number()),
  mostUrgent: z.array(finding),
  unverifiedDomains: z.array(z.string()),
  hasDomain: z.boolean(),
  lastWatchedAt: timestamp.nullable(),
  sources: z.array(
    sourceCredit.extend({
      id: z.number(),
      size: z.number(),
      status: datasetStatus,
      lastSuccessAt: timestamp.nullable(),
    }),
  ),
  canSendMail: z.boolean(),
  /** False while the breach-alert subscription is not running. */
  isWatching: z.boolean(),
  isInMaintenance: z.boolean(),
});
export type Overview = z.infer<typeof overview>;

export const getOverview = endpoint({
  summary: 'What needs attention, and what Ronda is reading',
  method: 'GET',
  path: '/overview',
  takesKeys: false,
  access: 'findings.view',
  input: nothing,
  output: overview,
});
