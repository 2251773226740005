import * as z from 'zod';
import { severities } from '../catalog/findings.ts';
import { matchStates, riskFactors, riskFilters, riskLevels, supplierSignals } from '../catalog/supply-chain.ts';
import { companyCode, countryCode } from './companies.ts';
import { endpoint } from './endpoint.ts';
import {
  coverage,
  done,
  fileDownload,
  id,
  listOf,
  paging,
  requiredText,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';
import { mailHygiene } from './lookups.ts';

export const MAX_SUPPLIERS = 2000;
export const MAX_NAMES = 20;

export const supplierFields = z.object({
  /** Without one, the supplier is called by its first domain. */
  name: z.string().trim().max(300),
  aliases: z.array(requiredText(300)).max(MAX_NAMES),
  domains: z.array(requiredText(2000)).max(MAX_NAMES),
  country: countryCode,
  criticality: z.enum(severities),
  dataShared: z.string().trim().max(1000),
  contact: z.string().trim().max(300),
});
export type SupplierFields = z.infer<typeof supplierFields>;

const riskFactor = z.object({
  code: z.enum(riskFactors),
  level: z.enum(severities),
  count: z.number(),
  /** Of the latest that it counts. */
  date: timestamp,
});
export type RiskFactor = z.input<typeof riskFactor>;

const supplier = supplierFields.extend({
  id: z.number(),
  companyCode: z.string().nullable(),
  isSample: z.boolean(),
  /** It is new or changed, and has not been compared with the intelligence yet. */
  isPending: z.boolean(),
  risk: z.enum(riskLevels),
  /** Worst first. The first gives the level. */
  factors: z.array(riskFactor),
  toReview: z.number(),
  createdAt: timestamp,
});
export type Supplier = z.infer<typeof supplier>;

const timelineEntry = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['claim', 'breach']),
    date: timestamp,
    findingId: z.number(),
    state: z.enum(matchStates),
    subject: z.string(),
    group: z.string().optional(),
    accounts: z.number().optional(),
    sources: z.array(sourceCredit),
  }),
  // Counts only: nobody sees whose credentials another organisation's are.
  z.object({
    type: z.literal('credentials'),
    date: timestamp,
    staff: z.number(),
    onSites: z.number(),
    isStealerLog: z.boolean(),
    sources: z.array(sourceCredit),
  }),
  z.object({
    type: z.enum(['phishing-hosted', 'phishing-imitated']),
    /** Of the latest in its month. */
    date: timestamp,
    count: z.number(),
    sources: z.array(sourceCredit),
  }),
  z.object({
    type: z.literal('mail'),
    date: timestamp,
    domain: z.string(),
    spf: mailHygiene.shape.spf.shape.policy,
    dmarc: mailHygiene.shape.dmarc.shape.policy,
  }),
  z.object({ type: z.literal('added'), date: timestamp }),
]);
export type TimelineEntry = z.input<typeof timelineEntry>;
export type ShownEntry = z.output<typeof timelineEntry>;

/** What could be looked in, so that "nothing found" is not taken for more than it is. */
const reach = z.object({
  signals: z.record(z.enum(supplierSignals), coverage),
  isMailChecked: z.boolean(),
});
export type Reach = z.infer<typeof reach>;

const supplierFilter = z
  .object({
    /** A part of a name, an alias or a domain. */
    query: z.string().trim().max(200),
    risk: z.enum(riskFilters),
    criticality: z.enum(severities),
  })
  .partial();
export type SupplierFilter = z.infer<typeof supplierFilter>;

export const listSuppliers = endpoint({
  summary: "The organisation's suppliers, by risk and then by criticality",
  method: 'GET',
  path: '/suppliers',
  access: 'findings.view',
  input: supplierFilter.extend(paging),
  output: listOf(supplier).extend({
    /** Of the whole register, whatever the filter. */
    summary: z.object({ suppliers: z.number(), atRisk: z.number(), toReview: z.number() }),
    reach,
  }),
});

export const addSupplier = endpoint({
  summary: 'Add a supplier by its name, its domain or both',
  method: 'POST',
  path: '/suppliers',
  access: 'suppliers.manage',
  example: { name: 'PT Pemasok Contoh', domains: ['example.net'] },
  input: supplierFields.extend({ companyCode }).partial(),
  output: supplier,
});

export const importSuppliers = endpoint({
  summary: 'Add or complete suppliers from a spreadsheet. Rows with an error are left out',
  method: 'POST',
  path: '/suppliers/import',
  access: 'suppliers.manage',
  example: { dryRun: true },
  upload: { maxMegabytes: 5, extensions: ['csv', 'xls', 'xlsx'] },
  input: z.object({ dryRun: z.union([z.boolean(), z.stringbool()]).optional() }),
  output: z.object({
    rows: z.array(supplierFields.extend({ row: z.number(), outcome: z.enum(['added', 'updated', 'unchanged']) })),
    errors: z.array(z.object({ row: z.number(), column: z.string(), message: z.string() })),
  }),
});

export const getSupplierTemplate = endpoint({
  summary: 'A file to fill in for an import',
  method: 'GET',
  path: '/suppliers/import-template',
  access: 'suppliers.manage',
  input: z.object({ format: spreadsheetFormat.default('xlsx') }),
  output: fileDownload,
});

export const exportSuppliers = endpoint({
  summary: 'The suppliers that match a filter, as a spreadsheet that can be imported again',
  method: 'POST',
  path: '/suppliers/export',
  access: 'export',
  input: supplierFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});

export const getSupplier = endpoint({
  summary: 'A supplier, with the reasons for its risk level and its timeline, newest first',
  method: 'GET',
  path: '/suppliers/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: supplier.extend({ timeline: z.array(timelineEntry), reach }),
});

export const updateSupplier = endpoint({
  summary: 'Change a supplier',
  method: 'PATCH',
  path: '/suppliers/{id}',
  access: 'suppliers.manage',
  input: supplierFields.partial().extend({ id }),
  output: supplier,
});

export const removeSupplier = endpoint({
  summary: 'Remove a supplier. Its findings stay',
  method: 'DELETE',
  path: '/suppliers/{id}',
  access: 'suppliers.manage',
  input: z.object({ id }),
  output: done,
});

export const reviewSupplierMatch = endpoint({
  summary: 'Say whether a claim or a breach is really about the supplier. If not, its finding is a false positive',
  method: 'POST',
  path: '/suppliers/{id}/review',
  access: 'findings.update',
  input: z.object({ id, findingId: id, isSupplier: z.boolean() }),
  output: done,
});
