import * as z from 'zod';
import {
  brandReasons,
  dnsStates,
  lookalikeEventTypes,
  lookalikeOrigins,
  lookalikeViews,
  resemblances,
  takedownStatuses,
  techniques,
} from '../catalog/brand.ts';
import { severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import {
  coverage,
  done,
  email,
  fileDownload,
  id,
  listOf,
  locale,
  nothing,
  paging,
  requiredText,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';

const typedDomain = z.object({ domain: requiredText(2000) });
const texts = z.array(z.string());
/** Null until a check has answered. A failed check leaves it as it was. */
const tracked = z.boolean().nullable();

const records = z.object({ addresses: texts, nameServers: texts, mailServers: texts });
export type LookalikeRecords = z.infer<typeof records>;

const page = z.object({
  url: z.string(),
  status: z.number().optional(),
  title: z.string().optional(),
  /** Of the body as it was received. */
  sha256: z.string().optional(),
  /** Ronda does not go there. */
  redirectsTo: z.string().optional(),
  namesBrand: z.boolean(),
  seenAt: z.string(),
});
export type HomePage = z.infer<typeof page>;

const certificate = z.object({ id: z.string(), issuer: z.string(), validFrom: z.string() });
export type LoggedCertificate = z.infer<typeof certificate>;

const contact = z.object({ name: z.string().optional(), abuseEmail: z.string().optional() });

/** From RDAP. A name on a hosting service has no registrar of its own. */
const contacts = z.object({
  registrar: contact.optional(),
  network: contact.optional(),
  registeredAt: z.string().optional(),
  askedAt: z.string(),
});
export type Contacts = z.infer<typeof contacts>;

const takedown = z.object({ locale, recipient: z.string(), subject: z.string(), body: z.string() });
export type Takedown = z.infer<typeof takedown>;

const lookalike = z.object({
  id: z.number(),
  /** A name in punycode, or a link when the page is on an address or a host that strangers share. */
  subject: z.string(),
  /** How an international name is shown. */
  unicode: z.string().nullable(),
  host: z.string().nullable(),
  brand: z.string(),
  origin: z.enum(lookalikeOrigins),
  resemblance: z.enum([...techniques, ...resemblances]),
  isStrong: z.boolean(),
  isSample: z.boolean(),
  isIgnored: z.boolean(),
  dnsState: z.enum(dnsStates),
  isListed: z.boolean(),
  isRegistered: tracked,
  hasAddress: tracked,
  hasMail: tracked,
  servesSite: tracked,
  asksForPassword: tracked,
  score: z.number(),
  severity: z.enum(severities),
  reasons: z.array(z.object({ code: z.enum(brandReasons), value: z.string().optional(), points: z.number() })),
  takedownStatus: z.enum(takedownStatuses).nullable(),
  checkedAt: timestamp.nullable(),
  createdAt: timestamp,
});
export type Lookalike = z.infer<typeof lookalike>;

export const lookalikeDetail = lookalike.extend({
  records: records.nullable(),
  page: page.nullable(),
  certificate: certificate.nullable(),
  contacts: contacts.nullable(),
  takedown: takedown.nullable(),
  listings: z.array(z.object({ value: z.string(), source: sourceCredit, firstSeen: timestamp })),
  findingId: z.number().nullable(),
});
export type LookalikeDetail = z.infer<typeof lookalikeDetail>;

const lookalikeEvent = z.object({
  id: z.number(),
  type: z.enum(lookalikeEventTypes),
  /** Null for Ronda itself. */
  actor: z.string().nullable(),
  /** Each `name` is a message key. */
  facts: z.array(z.object({ name: z.string(), value: z.string() })),
  createdAt: timestamp,
});
export type LookalikeEvent = z.infer<typeof lookalikeEvent>;

/** The latest run, or the present one. */
const sweep = z.object({
  isRunning: z.boolean(),
  finishedAt: timestamp.nullable(),
  total: z.number(),
  checked: z.number(),
  unknown: z.number(),
  found: z.number(),
  problem: z.string().nullable(),
});
export type Sweep = z.infer<typeof sweep>;

const protection = z.object({
  names: z.array(z.object({ name: z.string(), key: z.string(), isSearched: z.boolean(), sweep: sweep.nullable() })),
  domains: z.array(z.object({ domain: z.string(), isSearched: z.boolean(), sweep: sweep.nullable() })),
  counts: z.record(z.enum(lookalikeViews), z.number()),
  /** Which of the operator's switches are on. */
  switches: z.object({ dns: z.boolean(), rdap: z.boolean(), crtsh: z.boolean(), scans: z.boolean() }),
  feeds: coverage,
});
export type Protection = z.infer<typeof protection>;

export const getProtection = endpoint({
  summary: 'The brands and domains that are protected, and how far their checks have got',
  method: 'GET',
  path: '/brand',
  access: 'findings.view',
  input: nothing,
  output: protection,
});

export const listCandidates = endpoint({
  summary: 'Every generated lookalike of a domain, in punycode, with no look-ups',
  method: 'POST',
  path: '/brand/candidates',
  access: 'findings.view',
  input: typedDomain,
  output: listOf(z.object({ domain: z.string(), technique: z.enum(techniques) })),
});

export const checkBrands = endpoint({
  summary: 'Run all brand checks now, in the background',
  method: 'POST',
  path: '/brand/check',
  access: 'brand.manage',
  input: nothing,
  output: done,
});

/** Without a view, all that is not ignored. */
const lookalikeFilter = z.object({ view: z.enum(lookalikeViews), query: z.string().trim().max(300) }).partial();
export type LookalikeFilter = z.infer<typeof lookalikeFilter>;

export const listLookalikes = endpoint({
  summary: 'Tracked lookalikes, the most dangerous first',
  method: 'GET',
  path: '/brand/lookalikes',
  access: 'findings.view',
  input: lookalikeFilter.extend(paging),
  output: listOf(lookalike),
});

export const exportLookalikes = endpoint({
  summary: 'The lookalikes that match a filter, as a spreadsheet',
  method: 'POST',
  path: '/brand/lookalikes/export',
  access: 'export',
  input: lookalikeFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});

export const trackLookalike = endpoint({
  summary: 'Track a domain that someone reported',
  method: 'POST',
  path: '/brand/lookalikes',
  access: 'brand.manage',
  example: { domain: 'examp1e.test' },
  input: typedDomain.extend({ brand: z.string().max(253).optional() }),
  output: lookalike,
});

export const getLookalike = endpoint({
  summary: 'One lookalike, with what was last seen of it',
  method: 'GET',
  path: '/brand/lookalikes/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: lookalikeDetail,
});

export const listLookalikeEvents = endpoint({
  summary: "A lookalike's dated evidence, newest first",
  method: 'GET',
  path: '/brand/lookalikes/{id}/events',
  access: 'findings.view',
  input: z.object({ id, ...paging }),
  output: listOf(lookalikeEvent),
});

export const recheckLookalike = endpoint({
  summary: 'Check one lookalike now',
  method: 'POST',
  path: '/brand/lookalikes/{id}/check',
  access: 'brand.manage',
  input: z.object({ id }),
  output: lookalikeDetail,
});

export const draftTakedown = endpoint({
  summary: "Draft a takedown request to the registrar's or the network's abuse contact. Nothing is sent",
  method: 'POST',
  path: '/brand/lookalikes/{id}/takedown',
  access: 'brand.manage',
  input: z.object({ id, locale, to: z.enum(['registrar', 'network']).default('registrar') }),
  output: lookalikeDetail,
});

export const updateTakedown = endpoint({
  summary: 'Edit a takedown request, or change its status',
  method: 'PATCH',
  path: '/brand/lookalikes/{id}/takedown',
  access: 'brand.manage',
  input: z.object({
    id,
    status: z.enum(takedownStatuses).optional(),
    recipient: email.optional(),
    subject: requiredText(400).optional(),
    body: requiredText(20_000).optional(),
  }),
  output: lookalikeDetail,
});

const allowed = z.object({ id: z.number(), value: z.string(), note: z.string(), createdAt: timestamp });
export type Allowed = z.infer<typeof allowed>;

export const listAllowed = endpoint({
  summary: 'The domains and words that are never taken for an imitation',
  method: 'GET',
  path: '/brand/allowlist',
  access: 'findings.view',
  input: z.object(paging),
  output: listOf(allowed),
});

export const allowName = endpoint({
  summary: 'Allow a domain with its subdomains, or every name that contains a word',
  method: 'POST',
  path: '/brand/allowlist',
  access: 'brand.manage',
  input: z.object({ value: requiredText(2000), note: z.string().trim().max(200).default('') }),
  output: allowed,
});

export const disallowName = endpoint({
  summary: 'Remove an entry from the allowlist',
  method: 'DELETE',
  path: '/brand/allowlist/{id}',
  access: 'brand.manage',
  input: z.object({ id }),
  output: done,
});
