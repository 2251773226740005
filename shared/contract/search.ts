import * as z from 'zod';
import { GLOBAL_SEGMENT, searchModules } from '../catalog/modules.ts';
import { indicatorTypes } from '../indicators/indicator.ts';
import { endpoint } from './endpoint.ts';
import {
  consent,
  coverage,
  cursor,
  dateRange,
  done,
  fileDownload,
  id,
  listOf,
  nothing,
  paging,
  requiredText,
  sourceCredit,
  timestamp,
} from './fields.ts';
import { resultDetail, searchResult, trends } from './search-results.ts';

export const SEARCH_PAGE_SIZE = 25;

export const searchAnswer = listOf(searchResult).extend({
  ...coverage.shape,
  outcome: z.enum([...coverage.shape.outcome.options, 'outside_scope', 'no_preview', 'unreachable']),
  /** As asked, or as `all` detected it. */
  type: z.string(),
  /** The phrases to mark in what is shown. */
  highlights: z.array(z.string()).default([]),
  /** Credentials that match a domain search but are not the organisation's to see. */
  outsideScope: z.array(z.object({ source: sourceCredit, date: timestamp, count: z.number() })).default([]),
  /** Over all the matches; on the first page only. */
  trends: trends.nullable().default(null),
  /** An address's masked text: fetched just now, or else as it was last stored. */
  preview: z
    .object({
      title: z.string().nullable().default(null),
      text: z.string(),
      seenAt: timestamp,
      isLive: z.boolean(),
      source: sourceCredit.nullable().default(null),
    })
    .nullable()
    .default(null),
  /** A live fetch was tried, and failed. */
  isUnreachable: z.boolean().default(false),
});
export type SearchAnswer = z.infer<typeof searchAnswer>;

// Not an enum, because an unknown segment is a 404.
const segments = searchModules.flatMap((module) => module.segments);
const segment = z.string().max(64).meta({ examples: segments });
const historySegment = segment.meta({ examples: [...segments, GLOBAL_SEGMENT] });
const query = requiredText(500);

export const sortOrders = ['newest', 'oldest'] as const;

const question = z.object({
  segment,
  type: requiredText(32).default('all'),
  query,
  ...dateRange,
  sort: z.enum(sortOrders).default('newest'),
});
export type SearchQuestion = z.input<typeof question>;

export const search = endpoint({
  summary: 'Search one module. `isFromGlobal` opens its part of a global breach search',
  method: 'POST',
  path: '/{segment}/search',
  access: 'search',
  example: { segment: 'combo-binder', type: 'domain' },
  cost: ({ cursor, isFromGlobal }) => (cursor ? 'page' : isFromGlobal ? 'globalView' : 'search'),
  input: question.extend({ cursor, isFromGlobal: z.boolean().optional(), consent }),
  output: searchAnswer,
});

export const globalSearch = endpoint({
  summary: 'Search every module at once, for a count and the first rows of each. `isPivot` is a click on an indicator',
  method: 'POST',
  path: `/${GLOBAL_SEGMENT}/search`,
  access: 'search',
  cost: ({ isPivot }) => (isPivot ? 'pivot' : 'globalSearch'),
  input: z.object({
    query,
    type: z.enum(['all', ...indicatorTypes]).default('all'),
    ...dateRange,
    isPivot: z.boolean().optional(),
    consent,
  }),
  output: z.object({
    total: z.number(),
    /** `askedType` is the `type` that gives the same matches in that module. */
    modules: z.array(searchAnswer.extend({ module: z.string(), askedType: z.string() })),
  }),
});

export const openDetail = endpoint({
  summary: 'One result in full, with its indicators',
  method: 'POST',
  path: '/{segment}/{id}/detail',
  access: 'search',
  cost: 'detail',
  input: z.object({ segment, id, consent }),
  output: resultDetail,
});

export const unmask = endpoint({
  summary: "Show one credential's password. The reason is logged",
  method: 'POST',
  path: '/{segment}/{id}/unmask',
  access: 'unmask',
  cost: 'unmask',
  input: z.object({ segment, id, reason: requiredText(500), consent }),
  output: z.object({ password: z.string() }),
});

export const exportFormats = ['xlsx', 'csv', 'json'] as const;

export const exportResults = endpoint({
  summary: 'All the results of a search as a file, without passwords',
  method: 'POST',
  path: '/{segment}/export',
  access: 'export',
  cost: 'export',
  input: question.extend({ format: z.enum(exportFormats), consent }),
  output: fileDownload,
});

export const downloadFile = endpoint({
  summary: "A page's or message's masked text, or one of its attachments, counted from 0",
  method: 'POST',
  path: '/{segment}/{id}/download',
  access: 'export',
  cost: 'download',
  input: z.object({ segment, id, attachment: z.int().min(0).optional(), consent }),
  output: fileDownload,
});

export const getTrends = endpoint({
  summary: 'Everything in a government, company or ransomware module, counted by month, group, sector and country',
  method: 'GET',
  path: '/{segment}/trends',
  access: 'search',
  example: { segment: 'ransomware-monitoring' },
  input: z.object({ segment, ...dateRange }),
  output: trends,
});

const pastSearch = z.object({
  id: z.number(),
  type: z.string(),
  /** Null for a password, which is never kept. */
  query: z.string().nullable(),
  total: z.number(),
  searchedAt: timestamp,
  /** When the first and the latest of its matches reached Ronda. */
  detectedAt: timestamp.nullable(),
  lastDetectedAt: timestamp.nullable(),
});
export type PastSearch = z.infer<typeof pastSearch>;

export const listHistory = endpoint({
  summary: 'Your own searches of the last 30 days in one module',
  method: 'GET',
  path: '/{segment}/history',
  access: 'search',
  input: z.object({ segment: historySegment, ...paging }),
  output: listOf(pastSearch),
});

export const clearHistory = endpoint({
  summary: 'Forget your own searches in one module',
  method: 'DELETE',
  path: '/{segment}/history',
  access: 'search',
  input: z.object({ segment: historySegment }),
  output: done,
});

export const listImportant = endpoint({
  summary: "The organisation's Important items in one module, the latest saved first",
  method: 'GET',
  path: '/{segment}/important',
  access: 'search',
  input: z.object({ segment, ...paging }),
  output: listOf(searchResult),
});

export const markImportant = endpoint({
  summary: 'Save a result to Important, or remove it',
  method: 'POST',
  path: '/{segment}/{id}/important',
  access: 'findings.update',
  input: z.object({ segment, id, isImportant: z.boolean() }),
  output: done,
});

const quota = z.object({
  total: z.number().nullable(),
  remaining: z.number().nullable(),
  used: z.number(),
  expiresAt: timestamp.nullable(),
});
export type Quota = z.infer<typeof quota>;

export const getQuota = endpoint({
  summary: "The organisation's request quota; null where it is unlimited",
  method: 'GET',
  path: '/quota',
  takesKeys: true,
  access: 'account',
  input: nothing,
  output: quota,
});
