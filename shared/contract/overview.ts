// What the overview needs beyond the features' own lists, and what the command palette finds. None of it costs quota.
import * as z from 'zod';
import { severities } from '../catalog/findings.ts';
import { setupSteps } from '../catalog/overview.ts';
import { endpoint } from './endpoint.ts';
import { coverage, day, nothing, requiredText, sourceCredit, timestamp } from './fields.ts';
import { finding } from './findings.ts';
import { datasetStatus } from './sources.ts';

const bySeverity = z.record(z.enum(severities), z.number());

const source = sourceCredit.extend({
  id: z.number(),
  size: z.number(),
  status: datasetStatus,
  lastSuccessAt: timestamp.nullable(),
});
export type OverviewSource = z.infer<typeof source>;

/** Whatever keeps Ronda from telling the organisation all that it could. */
const standing = z.object({
  unverifiedDomains: z.array(z.string()),
  hasDomain: z.boolean(),
  canSendMail: z.boolean(),
  /** False while the breach-alert subscription is not running. */
  isWatching: z.boolean(),
  isInMaintenance: z.boolean(),
});
export type Standing = z.infer<typeof standing>;

export const getOverview = endpoint({
  summary: 'What needs attention, and what Ronda is reading',
  method: 'GET',
  path: '/overview',
  takesKeys: false,
  access: 'findings.view',
  input: nothing,
  output: standing.extend({
    openFindings: bySeverity,
    mostUrgent: z.array(finding),
    lastWatchedAt: timestamp.nullable(),
    sources: z.array(source),
    coverage,
  }),
});

const setup = standing.extend({
  /** It has no finding yet, and still lacks a verified domain or a source. */
  isNew: z.boolean(),
  hasSamples: z.boolean(),
  /** Only those that the reader may take, and that the plan has room for. */
  steps: z.array(z.object({ name: z.enum(setupSteps), isDone: z.boolean() })),
});
export type Setup = z.infer<typeof setup>;

export const getSetupProgress = endpoint({
  summary: 'How far the organisation is set up, and the steps that you may take',
  method: 'GET',
  path: '/overview/setup',
  access: 'member',
  input: nothing,
  output: setup,
});

const findingTrend = z.object({
  open: bySeverity,
  overdue: z.number(),
  /** Open, and assigned to the reader. */
  mine: z.number(),
  /** Oldest first, up to today: what was open at the end of each, by its present severity. */
  days: z.array(z.object({ day, open: bySeverity })),
});
export type FindingTrend = z.infer<typeof findingTrend>;

export const getFindingTrend = endpoint({
  summary: 'The open findings by severity, now and on each of the last 30 days',
  method: 'GET',
  path: '/overview/findings',
  takesKeys: false,
  access: 'findings.view',
  input: nothing,
  output: findingTrend,
});

export const getExploited = endpoint({
  summary: "The open findings whose CVE is in CISA's KEV catalogue, the latest to enter it first",
  method: 'GET',
  path: '/overview/exploited',
  takesKeys: false,
  access: 'findings.view',
  input: nothing,
  output: z.object({
    total: z.number(),
    /** `isNew` entered the catalogue in the last 30 days. */
    items: z.array(
      finding
        .pick({ id: true, evidence: true, isSample: true })
        .extend({ addedAt: timestamp.nullable(), isNew: z.boolean() }),
    ),
    /** It watches a product or has an asset, so that there is something to match. */
    hasInventory: z.boolean(),
    coverage,
  }),
});

export const getRansomwareActivity = endpoint({
  summary: 'How many ransomware claims named victims in Indonesia in the last 30 days, and whose they were',
  method: 'GET',
  path: '/overview/ransomware',
  takesKeys: false,
  access: 'search',
  input: nothing,
  output: z.object({
    from: day,
    to: day,
    total: z.number(),
    /** In the 30 days before those. */
    earlier: z.number(),
    groups: z.array(z.object({ name: z.string(), count: z.number() })),
    sources: z.array(sourceCredit),
    coverage,
  }),
});

export const listSourceHealth = endpoint({
  summary: 'The sources that Ronda reads, the failing ones first',
  method: 'GET',
  path: '/overview/sources',
  takesKeys: false,
  access: 'findings.view',
  input: nothing,
  output: z.object({ items: z.array(source) }),
});

export const MAX_FIND_LENGTH = 200;

const named = z.object({ id: z.number(), name: z.string(), isSample: z.boolean() });
const ownRecords = z.object({
  findings: z.array(
    finding.pick({ id: true, kind: true, severity: true, status: true, subject: true, evidence: true, isSample: true }),
  ),
  incidents: z.array(named),
  suppliers: z.array(named),
  /** With a `hostId`, it is that host of the asset. */
  assets: z.array(named.extend({ hostId: z.number().optional() })),
});
export type OwnRecords = z.infer<typeof ownRecords>;

// A POST, so that whatever is typed stays out of addresses and their logs.
export const findOwnRecords = endpoint({
  summary: "The first of the organisation's findings, incidents, suppliers and assets that match a text",
  method: 'POST',
  path: '/overview/find',
  takesKeys: false,
  access: 'findings.view',
  example: { query: 'example.com' },
  input: z.object({ query: requiredText(MAX_FIND_LENGTH) }),
  output: ownRecords,
});
