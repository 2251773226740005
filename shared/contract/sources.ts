import * as z from 'zod';
import { type RetainedKind, retainedKinds } from '../catalog/retention.ts';
import { endpoint } from './endpoint.ts';
import { done, fileDownload, id, listOf, nothing, paging, requiredText, timestamp } from './fields.ts';
import { breachDetails, dataClassList, importSetting, importSettings } from './import-settings.ts';

export type { ImportSetting } from './import-settings.ts';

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

const dataset = z.object({
  id: z.number(),
  name: z.string(),
  format: z.string(),
  kind: datasetKind,
  isSample: z.boolean(),
  status: datasetStatus,
  isCancelled: z.boolean(),
  size: z.number(),
  breachDate: timestamp.nullable(),
  details: z.string().nullable(),
  dataClasses: z.array(z.string()).nullable(),
  isPublic: z.boolean(),
  allowsOriginals: z.boolean(),
  editable: z.array(importSetting),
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
  /** Empty when the operator chooses the publishers. */
  homepage: z.string(),
  intervalMinutes: z.number(),
});
export type FeedDescription = z.infer<typeof feedDescription>;

const feed = feedDescription.extend({
  enabled: z.boolean(),
  /** The kind of record that it brings. */
  holds: z.string(),
  /** It needs no key and no list, and its terms suit anyone. */
  isReadyMade: z.boolean(),
  /** With `***` for what could be a key. */
  url: z.string().nullable(),
  key: z.enum(['required', 'optional']).nullable(),
  targets: z.object({ list: z.string(), example: z.string() }).nullable(),
  missing: z.enum(['key', 'targets']).nullable(),
  hasKey: z.boolean(),
  /** Its downloads succeed, but have long brought nothing new. */
  isStale: z.boolean(),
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
    formats: z.array(
      z.object({ id: z.string(), title: z.string(), settings: z.array(importSetting), isFeed: z.boolean() }),
    ),
  }),
});

const sourceId = requiredText(64);

export const updateFeed = endpoint({
  summary: 'Switch a feed on or off, or set its address, key or list of targets. Null restores the default',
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
    key: requiredText(500)
      .regex(/^[!-~]*$/)
      .nullish(),
    /** One entry a line. */
    targets: z.string().max(50_000).optional(),
  }),
  output: done,
});

export const syncFeed = endpoint({
  summary: 'Download a feed that is switched on, as soon as its publisher allows',
  method: 'POST',
  path: '/operator/sources/{sourceId}/sync',
  access: 'operator',
  input: z.object({ sourceId }),
  output: z.object({ postponedUntil: timestamp.nullable() }),
});

export const getBlocklist = endpoint({
  summary: 'The hosts and addresses whose pages are never fetched',
  method: 'GET',
  path: '/operator/blocklist',
  access: 'operator',
  input: nothing,
  output: z.object({ list: z.string() }),
});

export const updateBlocklist = endpoint({
  summary: 'Replace the blocklist: one host or start of an address a line',
  method: 'PATCH',
  path: '/operator/blocklist',
  access: 'operator',
  input: z.object({ list: z.string().max(20_000) }),
  output: done,
});

const days = z.int().min(1).max(36_500).nullable();
const retention = z.object(
  Object.fromEntries(retainedKinds.map((kind) => [kind, days])) as Record<RetainedKind, typeof days>,
);

export const getRetention = endpoint({
  summary: 'For how many days each kind of record is kept; null is for ever',
  method: 'GET',
  path: '/operator/retention',
  access: 'operator',
  input: nothing,
  output: retention,
});

export const updateRetention = endpoint({
  summary: 'Change retention periods',
  method: 'PATCH',
  path: '/operator/retention',
  access: 'operator',
  input: retention.partial(),
  output: done,
});

export const uploadImport = endpoint({
  summary: 'Import a file in the background',
  method: 'POST',
  path: '/operator/imports',
  access: 'operator',
  upload: { maxMegabytes: 1024 },
  input: importSettings.extend({ format: sourceId }),
  output: done,
});

export const cancelRun = endpoint({
  summary: "Stop a dataset's import or download, keeping what it has stored",
  method: 'POST',
  path: '/operator/datasets/{id}/cancel',
  access: 'operator',
  input: z.object({ id }),
  output: done,
});

export const updateDataset = endpoint({
  summary: "Change a breach's description, or whether originals may be downloaded",
  method: 'PATCH',
  path: '/operator/datasets/{id}',
  access: 'operator',
  input: z.object({
    id,
    details: breachDetails.optional(),
    dataClasses: dataClassList.optional(),
    isPublic: z.boolean().optional(),
    allowsOriginals: z.boolean().optional(),
  }),
  output: done,
});

export const listRejectedRows = endpoint({
  summary: "The rows that a dataset's latest run rejected",
  method: 'GET',
  path: '/operator/datasets/{id}/rejected-rows',
  access: 'operator',
  input: z.object({ id, ...paging }),
  output: listOf(rejectedRow.omit({ field: true }).extend({ id: z.number(), cause: z.string() })),
});

export const exportRejectedRows = endpoint({
  summary: 'The rejected rows as CSV',
  method: 'GET',
  path: '/operator/datasets/{id}/rejected-rows/export',
  access: 'operator',
  input: z.object({ id }),
  output: fileDownload,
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
