// What the outward look-ups answer, and the operator's switches for them.
import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, nothing, timestamp } from './fields.ts';
import { updateFeed } from './sources.ts';

const texts = z.array(z.string());

/** Every answer but `found`. Only `not_found` says anything about what was asked. */
export const noAnswer = z.object({
  state: z.enum(['not_found', 'off', 'withheld', 'not_applicable', 'no_registry', 'failed']),
  problem: z
    .enum(['throttled', 'http_error', 'unreadable', 'too_large', 'timeout', 'unreachable', 'refused', 'resolver'])
    .optional(),
  httpStatus: z.number().optional(),
});
export type NoAnswer = z.infer<typeof noAnswer>;

export const dnsRecords = z.object({
  /** `values` is null for a type that the resolver failed on. */
  records: z.array(z.object({ type: z.string(), values: texts.nullable() })),
});
export type DnsRecords = z.infer<typeof dnsRecords>;

/** With any of these no policy is known to apply. `unknown` is a failure of the resolver. */
const noPolicy = ['missing', 'several', 'invalid', 'unknown'] as const;

const spf = z.object({
  records: texts,
  /** What becomes of a sender that the record does not name. */
  policy: z.enum(['fail', 'softfail', 'neutral', 'pass', 'broken_reference', 'too_many_lookups', ...noPolicy]),
  /** The domain, reached by `redirect` or `include`, whose record decided it. */
  decidedBy: z.string().optional(),
});
export type Spf = z.infer<typeof spf>;

const dmarc = z.object({
  records: texts,
  policy: z.enum(['reject', 'quarantine', 'none', ...noPolicy]),
  inheritedFrom: z.string().optional(),
  /** The share of failing mail that the policy is applied to. */
  percent: z.number().optional(),
  hasReports: z.boolean().optional(),
  /** Subdomains are at `none` although the domain is not. */
  leavesSubdomainsOpen: z.boolean().optional(),
});
export type Dmarc = z.infer<typeof dmarc>;

export const mailHygiene = z.object({ spf, dmarc });
export type MailHygiene = z.infer<typeof mailHygiene>;

export const registration = z.object({
  /** The registrable domain, or the network's name. */
  name: z.string(),
  /** The host that answered. */
  registry: z.string(),
  registrar: z.string().optional(),
  network: z.object({ range: z.string(), holder: z.string().optional(), country: z.string().optional() }).optional(),
  registeredAt: timestamp.optional(),
  changedAt: timestamp.optional(),
  expiresAt: timestamp.optional(),
  statuses: texts,
  nameServers: texts,
  abuseEmail: z.string().optional(),
  abusePhone: z.string().optional(),
});

/** Both lists may be cut; their counts are not. */
export const loggedCertificates = z.object({
  certificates: z.array(
    z.object({ id: z.string(), issuer: z.string(), names: texts, validFrom: timestamp, validUntil: timestamp }),
  ),
  certificateCount: z.number(),
  subdomains: texts,
  subdomainCount: z.number(),
  /** The whole history was too large, so expired certificates were left out. */
  isUnexpiredOnly: z.boolean(),
});

export const exposure = z.object({
  ports: z.array(z.number()),
  hostnames: texts,
  tags: texts,
  cpes: texts,
  cves: texts,
});
export type Exposure = z.infer<typeof exposure>;

const lookupId = z.enum(['dns', 'rdap', 'crtsh', 'internetdb']);
export type LookupId = z.infer<typeof lookupId>;

/** What it is sent and its terms are the messages `osint.services.<id>.description` and `.terms`. */
const lookupService = z.object({
  id: lookupId,
  title: z.string(),
  homepage: z.string().optional(),
  /** Its terms are not for everyone, so switching it on needs `acceptsTerms`. */
  hasConditions: z.boolean().default(false),
  enabled: z.boolean(),
  /** With `***` for what could be a key. Null for DNS, which asks `DNS_SERVERS`. */
  url: z.string().nullable(),
  isSetByEnvironment: z.boolean(),
});
export type LookupService = z.infer<typeof lookupService>;

export const listLookups = endpoint({
  summary: 'The services that look-ups may ask',
  method: 'GET',
  path: '/operator/lookups',
  access: 'operator',
  input: nothing,
  output: z.object({ items: z.array(lookupService) }),
});

export const updateLookup = endpoint({
  summary: 'Switch a look-up service on or off, or set its address. Null restores the default',
  method: 'PATCH',
  path: '/operator/lookups/{id}',
  access: 'operator',
  input: updateFeed.input
    .pick({ enabled: true, url: true })
    .extend({ id: lookupId, acceptsTerms: z.boolean().optional() }),
  output: done,
});
