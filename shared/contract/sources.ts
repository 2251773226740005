import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, id, nothing, requiredText, timestamp } from './fields.ts';

export const importCounts = z.object({
  read: z.number(),
  added: z.number(),
  updated: z.number(),
  duplicate: z.number(),
  rejected: z.number(),
});
export type ImportCounts = z.infer<typeof importCounts>;

/** Never the row itself, which may hold a password. */
const rejectedRow = z.object({
  file: z.string(),
  position: z.number(),
  reason: z.string(),
  field: z.string().optional(),
});
export type RejectedRow = z.infer<typeof rejectedRow>;

const lastRun = z.object({ counts: importCounts, progress: z.number() });
export type LastRun = z.infer<typeof lastRun>;

export const datasetStatus = z.enum(['running', 'ok', 'failed']);

/** Credentials of a named breach, of a list or of stealer logs; or any other records. */
const datasetKind = z.enum(['breach', 'list', 'stealer', 'records']);
export type DatasetKind = z.infer<typeof datasetKind>;

/** What a format lets the operator say about an import. */
const importSetting = z.enum(['breach', 'columns', 'underground', 'originals']);
export type ImportSetting = z.infer<typeof importSetting>;

const dataset = z.object({
  id: z.number(),
  name: z.string(),
  format: z.string(),
  kind: datasetKind,
  isSample: z.boolean(),
  status: datasetStatus,
  size: z.number(),
  incompleteFiles: z.array(z.string()).nullable(),
  lastRun: lastRun.nullable(),
  lastError: z.string().nullable(),
  lastSuccessAt: timestamp.nullable(),
});
export type Dataset = z.infer<typeof dataset>;

/** What a feed holds and its terms are the messages `sources.feeds.<id>.description` and `.terms`. */
export const feedDescription = z.object({
  id: z.string(),
  title: z.string(),
  licence: z.string(),
  homepage: z.string().nullable(),
  intervalMinutes: z.number(),
});
export type FeedDescription = z.infer<typeof feedDescription>;

const feed = feedDescription.extend({
  enabled: z.boolean(),
  /** Without its query or user, which may hold a key. */
  url: z.string(),
  hasKey: z.boolean(),
  isSetByEnvironment: z.boolean(),
  nextRunAt: timestamp.nullable(),
  dataset: dataset.nullable(),
});
export type Feed = z.infer<typeof feed>;

export const listSources = endpoint({
  summary: 'The feeds, the stored datasets and the import formats',
  method: 'GET',
  path: '/operator/sources',
  access: 'operator',
  input: nothing,
  output: z.object({
    feeds: z.array(feed),
    datasets: z.array(dataset),
    formats: z.array(z.object({ id: z.string(), title: z.string(), holdsCredentials: z.boolean() })),
  }),
});

const sourceId = requiredText(64);

export const updateFeed = endpoint({
  summary: 'Switch a feed on or off, or set its address or key. Null restores the default',
  method: 'PATCH',
  path: '/operator/sources/{sourceId}',
  access: 'operator',
  input: z.object({
    sourceId,
    enabled: z.boolean().optional(),
    url: z
      .url({ protocol: /^https?$/, error: 'validation.url' })
      .max(2000)
      .nullish(),
    key: requiredText(500).nullish(),
  }),
  output: done,
});

export const syncFeed = endpoint({
  summary: 'Download a feed that is switched on, now',
  method: 'POST',
  path: '/operator/sources/{sourceId}/sync',
  access: 'operator',
  input: z.object({ sourceId }),
  output: done,
});

export const uploadImport = endpoint({
  summary: 'Import a file in the background',
  method: 'POST',
  path: '/operator/imports',
  access: 'operator',
  upload: { maxMegabytes: 1024 },
  input: z.object({ format: sourceId, source: requiredText(200).optional(), breachDate: z.iso.date().optional() }),
  output: done,
});

export const dismissFailure = endpoint({
  summary: 'Accept a dataset as it is, so that searches no longer warn of its failed files',
  method: 'POST',
  path: '/operator/datasets/{id}/dismiss-failure',
  access: 'operator',
  input: z.object({ id }),
  output: done,
});

export const removeDataset = endpoint({
  summary: 'Remove a dataset in the background, with the findings that rest on it alone',
  method: 'DELETE',
  path: '/operator/datasets/{id}',
  access: 'operator',
  input: z.object({ id }),
  output: done,
});
