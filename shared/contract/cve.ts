import * as z from 'zod';
import { confidences, severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import {
  coverage,
  dateRange,
  done,
  fileDownload,
  id,
  listOf,
  nothing,
  paging,
  requiredText,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';

const cvss = z.object({
  version: z.string(),
  score: z.number(),
  /** Null for a score of zero. */
  severity: z.enum(severities).nullable(),
  vector: z.string().optional(),
  scoredBy: z.string().optional(),
  isPrimary: z.boolean(),
});
export type Cvss = z.infer<typeof cvss>;

/** With no field, every version. */
const versionRange = z
  .object({
    /** `-` for a product that has no versions. */
    version: z.string(),
    update: z.string(),
    startIncluding: z.string(),
    startExcluding: z.string(),
    endIncluding: z.string(),
    endExcluding: z.string(),
    /** A CPE's last five fields, from edition on, when one of them is set. */
    edition: z.array(z.string()),
    /** Words that could not be read as versions, and match none. */
    text: z.string(),
  })
  .partial();
export type VersionRange = z.infer<typeof versionRange>;

const affected = z.object({
  /** Empty when the source names none. */
  vendor: z.string(),
  product: z.string(),
  /** From NVD's CPE analysis, and not the words of whoever reported it. */
  isAnalysed: z.boolean(),
  /** Empty for a platform, which is named without being vulnerable itself. */
  ranges: z.array(versionRange),
  except: z.array(versionRange).optional(),
  /** It is vulnerable only together with one of these. */
  runsOn: z.array(z.string()).optional(),
});
export type Affected = z.infer<typeof affected>;

const reference = z.object({ url: z.string(), tags: z.array(z.string()) });
export type Reference = z.infer<typeof reference>;

export const changeKinds = [
  'published',
  'exploited',
  'status',
  'score',
  'description',
  'affected',
  'weaknesses',
  'references',
  'ransomware',
  'dueDate',
] as const;

export const cveSummary = z.object({
  id: z.string(),
  title: z.string().nullable(),
  description: z.string(),
  isRejected: z.boolean(),
  cvss: cvss.nullable(),
  severity: z.enum(severities).nullable(),
  kev: z.boolean(),
  ransomware: z.boolean(),
  /** The chance of exploitation in the next 30 days, from 0 to 1. */
  epss: z.number().nullable(),
  /** The first ten. */
  products: z.array(z.string()),
  publishedAt: timestamp.nullable(),
  sources: z.array(sourceCredit.extend({ seenAt: timestamp })),
  /** Only in an answer about a vendor, product or CPE. */
  confidence: z.enum(confidences).optional(),
});
export type CveSummary = z.infer<typeof cveSummary>;

export const cveDetail = cveSummary.extend({
  status: z.string().nullable(),
  modifiedAt: timestamp.nullable(),
  /** The description in other languages, by language code. */
  translations: z.record(z.string(), z.string()),
  scores: z.array(cvss),
  forecast: z.object({ percentile: z.number(), scoredAt: timestamp }).nullable(),
  exploitation: z
    .object({ addedAt: timestamp, dueDate: z.string().optional(), requiredAction: z.string().optional() })
    .nullable(),
  affected: z.array(affected),
  weaknesses: z.array(z.string()),
  references: z.array(reference),
  /** Newest first. */
  changes: z.array(
    z.object({
      at: timestamp,
      kind: z.enum(changeKinds),
      source: z.string(),
      from: z.string().optional(),
      to: z.string().optional(),
    }),
  ),
});
export type CveDetail = z.infer<typeof cveDetail>;

export const cveOrders = ['priority', 'newest'] as const;

const text = (maxLength: number): z.ZodString => z.string().trim().max(maxLength);
const flag = z.union([z.boolean(), z.stringbool()]);

const cveFilter = z
  .object({
    /** A CVE name, a CPE, or words. */
    query: text(300),
    cpe: text(300),
    vendor: text(100),
    product: text(100),
    version: text(100),
    severity: z.enum(severities),
    kev: flag,
    ransomware: flag,
    minEpss: z.coerce.number<number>().min(0).max(1),
    order: z.enum(cveOrders),
    ...dateRange,
  })
  .partial();
export type CveFilter = z.infer<typeof cveFilter>;

export const listCves = endpoint({
  summary: 'CVEs by name, keyword, vendor, product, version or CPE, with what to fix first on top',
  method: 'GET',
  path: '/cve',
  access: 'search',
  input: cveFilter.extend(paging),
  output: listOf(cveSummary).extend({
    ...coverage.shape,
    credits: z.array(sourceCredit),
  }),
});

export const suggestCves = endpoint({
  summary: 'CVE names, vendors or products that start with a text',
  method: 'GET',
  path: '/cve/suggestions',
  access: 'search',
  input: z.object({
    field: z.enum(['name', 'vendor', 'product']),
    text: text(300).default(''),
    /** Narrows products. */
    vendor: text(100).optional(),
  }),
  output: z.object({ items: z.array(z.string()) }),
});

export const exportCves = endpoint({
  summary: 'The CVEs that match a filter, as a spreadsheet',
  method: 'POST',
  path: '/cve/export',
  access: 'export',
  input: cveFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});

export const getCve = endpoint({
  summary: 'One CVE, merged from all of its sources',
  method: 'GET',
  path: '/cve/{id}',
  access: 'search',
  example: { id: 'CVE-2021-44228' },
  input: z.object({ id: requiredText(100) }),
  output: cveDetail,
});

/** One of the two names may be empty. */
const productWatch = z.object({ id: z.number(), vendor: z.string(), product: z.string(), createdAt: timestamp });

export const listProductWatches = endpoint({
  summary: 'The vendors and products that the organisation watches',
  method: 'GET',
  path: '/product-watches',
  access: 'findings.view',
  input: nothing,
  output: listOf(productWatch.extend({ isSample: z.boolean() })),
});

export const watchProduct = endpoint({
  summary: 'Watch a vendor or a product for new CVEs',
  method: 'POST',
  path: '/product-watches',
  access: 'findings.update',
  example: { vendor: 'fortinet', product: 'fortios' },
  input: z.object({ vendor: text(100).default(''), product: text(100).default('') }),
  output: productWatch,
});

export const unwatchProduct = endpoint({
  summary: 'Stop watching. Its findings stay',
  method: 'DELETE',
  path: '/product-watches/{id}',
  access: 'findings.update',
  input: z.object({ id }),
  output: done,
});
