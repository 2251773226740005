import * as z from 'zod';
import { blocklistNames, collectionNames, withheldReasons } from '../catalog/exchange.ts';
import { endpoint } from './endpoint.ts';
import { fileDownload, nothing } from './fields.ts';

const collectionSummary = z.object({
  name: z.enum(collectionNames),
  id: z.string(),
  /** Its STIX bundle. */
  url: z.string(),
  /** False while it is being filled for the first time, when its counts are still rising. */
  isReady: z.boolean(),
  total: z.number(),
  /** Of the total, indicators that are offline or no longer confirmed. */
  inactive: z.number(),
  withdrawn: z.number(),
  leftOut: z.record(z.enum(withheldReasons), z.number()),
});
export type CollectionSummary = z.infer<typeof collectionSummary>;

export const getExchange = endpoint({
  summary: 'The addresses of the TAXII server and the MISP feed, and what each collection holds',
  method: 'GET',
  path: '/exchange',
  access: 'member',
  input: nothing,
  output: z.object({
    discoveryUrl: z.string(),
    apiRootUrl: z.string(),
    mispUrl: z.string(),
    /** Those that the caller may see. */
    collections: z.array(collectionSummary),
  }),
});

const blocklistSummary = z.object({
  name: z.enum(blocklistNames),
  url: z.string(),
  total: z.number(),
  /** Left out as the organisation's own, or on its allowlist. */
  spared: z.number(),
});
export type BlocklistSummary = z.infer<typeof blocklistSummary>;

export const listBlocklists = endpoint({
  summary: "The address and the length of each of the organisation's blocklists",
  method: 'GET',
  path: '/exchange/blocklists',
  access: 'search',
  input: nothing,
  output: z.object({ items: z.array(blocklistSummary) }),
});

export const exportStix = endpoint({
  summary: 'A collection as a STIX 2.1 bundle, without what has been withdrawn',
  method: 'POST',
  path: '/exchange/export',
  access: 'export',
  input: z.object({ collection: z.enum(collectionNames) }),
  output: fileDownload,
});
