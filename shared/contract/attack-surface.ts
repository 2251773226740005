import * as z from 'zod';
import {
  attackSurfaceFindingKinds,
  hostSources,
  scanFailures,
  scanGaps,
  serviceNames,
} from '../catalog/attack-surface.ts';
import { confidences, findingStatuses, severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import {
  consent,
  done,
  fileDownload,
  id,
  listOf,
  nothing,
  paging,
  requiredText,
  spreadsheetFormat,
  timeOfDay,
  timestamp,
} from './fields.ts';
import { reason } from './findings.ts';
import { mailHygiene } from './lookups.ts';
import { allowance } from './subscription.ts';

export const DEFAULT_SCAN_TIME = '02:00';

const texts = z.array(z.string());
const moment = z.iso.datetime();

const certificate = z.object({
  fingerprint: z.string(),
  issuer: z.string(),
  names: texts,
  validFrom: moment,
  validUntil: moment,
  coversHost: z.boolean(),
  /** `unknown` when the certificate's own dates hide the verdict on its chain. */
  chain: z.enum(['trusted', 'self-signed', 'incomplete', 'untrusted', 'unknown']),
  seenAt: moment,
});
export type Certificate = z.infer<typeof certificate>;

const technology = z.object({
  name: z.string(),
  version: z.string().optional(),
  cpe: z.string().optional(),
  /** The server has stopped saying its version. This is the last one that it gave. */
  isRemembered: z.boolean().optional(),
});
export type SeenTechnology = z.infer<typeof technology>;

const page = z.object({
  status: z.number(),
  /** Without its query. */
  redirect: z.string().optional(),
  missingHeaders: texts,
  /** The provider that the alias leads to says that nobody holds this name. */
  isUnclaimed: z.boolean().optional(),
});
export type Page = z.infer<typeof page>;

const service = z.object({
  address: z.string(),
  port: z.number(),
  name: z.enum(serviceNames),
  banner: z.string().optional(),
  certificate: certificate.optional(),
  oldTls: texts.optional(),
  page: page.optional(),
  technologies: z.array(technology),
  /** The last check failed, so some of this is from an earlier one. */
  isStale: z.boolean().optional(),
  closedSince: moment.optional(),
});
export type Service = z.infer<typeof service>;

const hostAddress = z.object({
  address: z.string(),
  /** `outside` the approved ranges it gets web requests only. The address guard lets nothing go to a `blocked` one. */
  reach: z.enum(['approved', 'outside', 'blocked']),
  reverseNames: texts,
});
export type HostAddress = z.infer<typeof hostAddress>;

const host = z.object({
  name: z.string(),
  sources: z.array(z.enum(hostSources)),
  addresses: z.array(hostAddress),
  alias: z.string().optional(),
  isDangling: z.boolean().optional(),
  /** A made-up name beside it gets the same answer. */
  isWildcard: z.boolean().optional(),
  services: z.array(service),
  /** The last scan could not check all of it. */
  isStale: z.boolean().optional(),
  checkedAt: moment.optional(),
});
export type Host = z.infer<typeof host>;

/** Any other host leaves the inventory when it leaves DNS, and would only be found again. */
export const isRemovable = ({ sources, addresses, alias }: Host): boolean =>
  sources.includes('added') && addresses.length === 0 && alias === undefined;

const relatedHost = z.object({ name: z.string(), by: z.enum(['CNAME', 'PTR', 'MX', 'NS']), of: z.string() });
export type RelatedHost = z.infer<typeof relatedHost>;

const change = z.object({
  type: z.enum([
    'problem-found',
    'problem-fixed',
    'host-added',
    'host-removed',
    'addresses',
    'alias',
    'port-opened',
    'port-closed',
    'certificate',
    'technology',
    'spf',
    'dmarc',
  ]),
  subject: z.string(),
  from: z.string().optional(),
  to: z.string().optional(),
  reason: reason.optional(),
  cve: z.string().optional(),
});
export type Change = z.infer<typeof change>;

const scan = z.object({
  id: z.number(),
  status: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  /** `discovering` counts names, and `checking` hosts. */
  progress: z.object({ phase: z.enum(['discovering', 'checking']), done: z.number(), total: z.number() }).nullable(),
  failure: z.enum(scanFailures).nullable(),
  gaps: z.array(z.object({ code: z.enum(scanGaps), count: z.number() })),
  score: z.number().nullable(),
  /** Null for the first scan, which has nothing to compare with, and for one that is not done. */
  changeCount: z.number().nullable(),
  createdAt: timestamp,
  finishedAt: timestamp.nullable(),
});
export type Scan = z.infer<typeof scan>;

const grade = z.object({
  letter: z.enum(['A', 'B', 'C', 'D', 'F']),
  score: z.number(),
  reasons: z.array(
    z.object({
      kind: z.enum(attackSurfaceFindingKinds),
      count: z.number(),
      worst: z.enum(severities),
      points: z.number(),
    }),
  ),
});
export type Grade = z.infer<typeof grade>;

const asset = z.object({
  id: z.number(),
  domain: z.string(),
  scanAt: z.string(),
  /** While it is `unverified`, nothing that scans found is given. */
  state: z.enum(['active', 'expires-today', 'expired', 'stopped', 'unverified']),
  isStopped: z.boolean(),
  isSample: z.boolean(),
  /** Of the subscription. Null when it does not end. */
  expiresAt: timestamp.nullable(),
  daysLeft: z.number().nullable(),
  nextScanAt: timestamp.nullable(),
  scannedAt: timestamp.nullable(),
  hostCount: z.number(),
  grade: grade.nullable(),
  latestScan: scan.nullable(),
});
export type Asset = z.infer<typeof asset>;

const assetDetail = z.object({
  /** Oldest first. */
  trend: z.array(z.object({ id: z.number(), score: z.number(), at: timestamp })),
  gaps: scan.shape.gaps,
  mail: mailHygiene.nullable(),
  /** The domains under which any name resolves. */
  wildcards: texts,
  /** Other people's hosts that its records name. They are never scanned. */
  related: z.array(relatedHost),
  outsideCount: z.number(),
  /** Without a CVE feed, an empty list of vulnerabilities says nothing. */
  hasCves: z.boolean(),
});
export type AssetDetail = z.infer<typeof assetDetail>;

const software = z.object({ id: z.number(), vendor: z.string(), product: z.string(), version: z.string() });
const listedHost = host.extend({ id: z.number(), declared: z.array(software), problemCount: z.number() });
export type ListedHost = z.infer<typeof listedHost>;

const vulnerability = z.object({
  cve: z.string(),
  product: z.string(),
  confidence: z.enum(confidences),
  cvss: z.number().optional(),
  epss: z.number().optional(),
  kev: z.boolean(),
});
export type Vulnerability = z.infer<typeof vulnerability>;

const problem = z.object({
  id: z.number(),
  kind: z.enum(attackSurfaceFindingKinds),
  severity: z.enum(severities),
  subject: z.string(),
  reasons: z.array(reason),
  vulnerability: vulnerability.nullable(),
  finding: z.object({ id: z.number(), status: z.enum(findingStatuses) }).nullable(),
  createdAt: timestamp,
});
export type ListedProblem = z.infer<typeof problem>;

export const listAssets = endpoint({
  summary: 'The monitored domains, each with its state, grade and latest scan',
  method: 'GET',
  path: '/attack-surface/assets',
  access: 'findings.view',
  input: nothing,
  output: listOf(asset).extend({ allowance, isSwitchedOn: z.boolean(), verifiedDomains: texts }),
});

export const addAsset = endpoint({
  summary: 'Monitor a verified domain, or a name under one, and scan it now',
  method: 'POST',
  path: '/attack-surface/assets',
  access: 'assets.manage',
  input: z.object({ domain: requiredText(300), scanAt: timeOfDay.default(DEFAULT_SCAN_TIME), consent }),
  output: asset,
});

export const updateAsset = endpoint({
  summary: "Change an asset's daily time, or stop or continue its monitoring",
  method: 'PATCH',
  path: '/attack-surface/assets/{id}',
  access: 'assets.manage',
  input: z.object({ id, scanAt: timeOfDay.optional(), isStopped: z.boolean().optional() }),
  output: asset,
});

export const removeAsset = endpoint({
  summary: 'Remove an asset with its inventory and scans. Its findings stay',
  method: 'DELETE',
  path: '/attack-surface/assets/{id}',
  access: 'assets.manage',
  input: z.object({ id }),
  output: done,
});

export const getAsset = endpoint({
  summary: "An asset's trend, mail policy, wildcards and related hosts",
  method: 'GET',
  path: '/attack-surface/assets/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: assetDetail,
});

export const startScan = endpoint({
  summary: 'Scan an asset now',
  method: 'POST',
  path: '/attack-surface/assets/{id}/scans',
  access: 'assets.manage',
  input: z.object({ id }),
  output: scan,
});

export const cancelScan = endpoint({
  summary: "Cancel an asset's scan. Nothing that it saw is kept",
  method: 'POST',
  path: '/attack-surface/assets/{id}/cancel',
  access: 'assets.manage',
  input: z.object({ id }),
  output: done,
});

export const listScans = endpoint({
  summary: "An asset's scans, newest first",
  method: 'GET',
  path: '/attack-surface/assets/{id}/scans',
  access: 'findings.view',
  input: z.object({ id, ...paging }),
  output: listOf(scan),
});

export const listScanChanges = endpoint({
  summary: 'What one scan found changed since the one before',
  method: 'GET',
  path: '/attack-surface/assets/{id}/scans/{scanId}/changes',
  access: 'findings.view',
  input: z.object({ id, scanId: id, ...paging }),
  output: listOf(change.extend({ id: z.number() })),
});

export const listHosts = endpoint({
  summary: "An asset's inventory. `query` is a part of a name, an address, a port or a technology",
  method: 'GET',
  path: '/attack-surface/assets/{id}/hosts',
  access: 'findings.view',
  input: z.object({ id, query: z.string().trim().max(200).optional(), ...paging }),
  output: listOf(listedHost),
});

export const getHost = endpoint({
  summary: 'One host of an asset',
  method: 'GET',
  path: '/attack-surface/assets/{id}/hosts/{hostId}',
  access: 'findings.view',
  input: z.object({ id, hostId: id }),
  output: listedHost,
});

export const addHost = endpoint({
  summary: 'Add a name that discovery missed. The next scan checks it',
  method: 'POST',
  path: '/attack-surface/assets/{id}/hosts',
  access: 'assets.manage',
  example: { name: 'vpn.example.com' },
  input: z.object({ id, name: requiredText(300) }),
  output: listedHost,
});

export const removeHost = endpoint({
  summary: 'Remove a host that the team added and that has no DNS record, with its declared software',
  method: 'DELETE',
  path: '/attack-surface/assets/{id}/hosts/{hostId}',
  access: 'assets.manage',
  input: z.object({ id, hostId: id }),
  output: done,
});

export const exportHosts = endpoint({
  summary: "An asset's inventory as a spreadsheet",
  method: 'POST',
  path: '/attack-surface/assets/{id}/export',
  access: 'export',
  input: z.object({ id, format: spreadsheetFormat }),
  output: fileDownload,
});

export const declareSoftware = endpoint({
  summary: 'Say which version of a product a host runs. It wins over what a banner says',
  method: 'POST',
  path: '/attack-surface/assets/{id}/hosts/{hostId}/software',
  access: 'assets.manage',
  example: { vendor: 'f5', product: 'nginx', version: '1.24.0' },
  input: z.object({
    id,
    hostId: id,
    vendor: z.string().trim().max(100).default(''),
    product: requiredText(100),
    version: requiredText(40),
  }),
  output: done,
});

export const withdrawSoftware = endpoint({
  summary: 'Withdraw a declared product',
  method: 'DELETE',
  path: '/attack-surface/assets/{id}/software/{softwareId}',
  access: 'assets.manage',
  input: z.object({ id, softwareId: id }),
  output: done,
});

export const listProblems = endpoint({
  summary: "An asset's present problems: its configuration by severity, or its CVEs by KEV and EPSS",
  method: 'GET',
  path: '/attack-surface/assets/{id}/problems',
  access: 'findings.view',
  input: z.object({ id, of: z.enum(['configuration', 'vulnerabilities']).default('configuration'), ...paging }),
  output: listOf(problem),
});
