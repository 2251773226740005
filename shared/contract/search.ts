import * as z from 'zod';
import { PASSWORD_MASK, secretKinds } from '../catalog/credentials.ts';
import { endpoint } from './endpoint.ts';
import { consent, cursor, id, listOf, nothing, requiredText, sourceCredit, timestamp } from './fields.ts';

export const SEARCH_PAGE_SIZE = 25;

const common = { id: z.number(), source: sourceCredit, date: timestamp, detectedAt: timestamp };

const credentialResult = z.object({
  ...common,
  kind: z.literal('credential'),
  login: z.string(),
  password: z.literal(PASSWORD_MASK),
  secretKind: z.enum(secretKinds),
  url: z.string().nullable(),
  /** A customer's address on the organisation's site is listed, but its password is never shown. */
  isCustomer: z.boolean(),
});

const victimResult = z.object({
  ...common,
  kind: z.literal('victim'),
  victim: z.string(),
  group: z.string(),
  isMasked: z.boolean(),
  domains: z.array(z.string()),
  description: z.string().nullable(),
});

const searchResult = z.discriminatedUnion('kind', [credentialResult, victimResult]);
export type SearchResult = z.infer<typeof searchResult>;

export const searchAnswer = listOf(searchResult).extend({
  outcome: z.enum(['found', 'nothing_found', 'outside_scope', 'no_source', 'source_failing']),
  /** Sources of this module whose last run failed, so that the answer may be incomplete. */
  failingSources: z.array(z.string()),
  /** Credentials that match a domain search but are not the organisation's to see. */
  outsideScope: z.array(z.object({ source: sourceCredit, date: timestamp, count: z.number() })),
});
export type SearchAnswer = z.infer<typeof searchAnswer>;

const segment = z.string().max(64);

export const search = endpoint({
  summary: 'Search one module',
  method: 'POST',
  path: '/{segment}/search',
  access: 'search',
  cost: 'search',
  input: z.object({ segment, type: requiredText(32), query: requiredText(500), cursor, consent }),
  output: searchAnswer,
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
  access: 'account',
  input: nothing,
  output: quota,
});
