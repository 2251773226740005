import * as z from 'zod';
import { threatFeeds, threatStatuses, threatTypes, verdicts } from '../catalog/threats.ts';
import { indicatorTypes } from '../indicators/indicator.ts';
import { endpoint } from './endpoint.ts';
import {
  coverage,
  dateRange,
  day,
  fileDownload,
  id,
  listOf,
  paging,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';

const names = z.array(z.string());
const sighting = { id: z.number(), status: z.enum(threatStatuses), firstSeen: timestamp, lastSeen: timestamp };

/** One indicator, merged across its sources. `value` is live, so defang it wherever it shows. */
export const threatSummary = z.object({
  ...sighting,
  feed: z.enum(threatFeeds),
  type: z.enum(threatTypes),
  value: z.string(),
  families: names,
  brands: names,
  tags: names,
  isOnSharedHost: z.boolean(),
  sources: z.array(sourceCredit),
});
export type ThreatSummary = z.infer<typeof threatSummary>;

export const threatReport = z.object({
  ...sighting,
  source: sourceCredit,
  /** When Ronda last read it in this source. */
  reportedAt: timestamp,
  families: names,
  tags: names,
  hashes: names,
  brand: z.string().optional(),
  use: z.string().optional(),
  event: z.string().optional(),
  fileName: z.string().optional(),
  confidence: z.number().optional(),
  reporter: z.string().optional(),
  reference: z.string().optional(),
  comment: z.string().optional(),
});
export type ThreatReport = z.infer<typeof threatReport>;

const judgement = z.object({
  verdict: z.enum(verdicts),
  host: z.string().nullable(),
  isSharedHost: z.boolean(),
  onHost: z.number(),
});
export type ThreatJudgement = z.infer<typeof judgement>;

/** An indicator, defanged or not, or else a name or part of an address. */
const query = z.string().trim().max(4096).optional();
const name = z.string().trim().max(100).optional();

const threatFilter = z.object({
  query,
  family: name,
  brand: name,
  tag: name,
  type: z.enum(threatTypes).optional(),
  status: z.enum(threatStatuses).optional(),
  ...dateRange,
});
export type ThreatFilter = z.infer<typeof threatFilter>;

const threatList = listOf(threatSummary).extend({
  ...coverage.shape,
  /** Null unless the query is an indicator. The other filters have no say in it. */
  lookUp: judgement.nullable(),
});

const trends = z.object({
  days: z.array(z.object({ day, byType: z.partialRecord(z.enum(threatTypes), z.number()) })),
  /** The commonest families, or brands, of those days. */
  leaders: z.array(z.object({ name: z.string(), count: z.number() })),
});
export type ThreatTrends = z.infer<typeof trends>;

const reading = { method: 'GET', access: 'search' } as const;
const listing = { ...reading, input: threatFilter.extend(paging), output: threatList };
const feed = z.enum(threatFeeds).default('malware');

export const listMalware = endpoint({ summary: 'Malware indicators, newest first', path: '/threat-feeds', ...listing });

export const listPhishing = endpoint({
  summary: 'Phishing domains and links, newest first',
  path: '/phishing-feed',
  ...listing,
});

export const getThreat = endpoint({
  summary: "A malware or phishing indicator, with each source's report and related indicators",
  path: '/threat-feeds/{id}',
  ...reading,
  input: z.object({ id }),
  output: threatSummary.extend({
    reports: z.array(threatReport),
    related: z.array(
      z.object({ by: z.enum(['file', 'host', 'event', 'family', 'brand']), items: z.array(threatSummary) }),
    ),
  }),
});

export const getThreatTrends = endpoint({
  summary: 'New indicators in the 30 days up to the newest that matches a filter',
  path: '/threat-feeds/trends',
  ...reading,
  input: threatFilter.extend({ feed }),
  output: trends,
});

export const listThreatNames = endpoint({
  summary: 'The malware families, or the imitated brands, that are held',
  path: '/threat-feeds/names',
  takesKeys: false,
  ...reading,
  input: z.object({ feed }),
  output: z.object({ names }),
});

export const exportThreats = endpoint({
  summary: 'The indicators that match a filter, as a spreadsheet. It needs the permission to search too',
  method: 'POST',
  path: '/threat-feeds/export',
  access: 'export',
  input: threatFilter.extend({ feed, format: spreadsheetFormat }),
  output: fileDownload,
});

export const article = z.object({
  id: z.number(),
  title: z.string(),
  link: z.string().optional(),
  publisher: z.string().optional(),
  excerpt: z.string(),
  /** A mention is not an accusation. */
  mentions: z.array(z.object({ type: z.enum(indicatorTypes), value: z.string() })),
  mentionCount: z.number(),
  publishedAt: timestamp,
  source: sourceCredit,
});
export type NewsArticle = z.infer<typeof article>;

export const listNews = endpoint({
  summary: 'Security news, newest first, by words or by an indicator that it mentions',
  path: '/threat-feeds/news',
  ...reading,
  input: z.object({ query, ...paging }),
  output: listOf(article).extend(coverage.shape),
});
