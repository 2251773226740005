import * as z from 'zod';
import { secretKinds } from '../catalog/credentials.ts';
import { confidences, findingKinds, findingStatuses, reasonCodes, severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import { fileDownload, id, listOf, paging, sourceCredit, spreadsheetFormat, timestamp } from './fields.ts';

const reason = z.object({ code: z.enum(reasonCodes), value: z.string().optional() });
export type Reason = z.infer<typeof reason>;

/** A copy of what was matched, so that a finding outlives its record. It never holds a password. */
const evidence = z
  .object({
    login: z.string(),
    site: z.string(),
    secretKind: z.enum(secretKinds),
    victim: z.string(),
    group: z.string(),
    domains: z.array(z.string()),
    description: z.string(),
    dataClasses: z.array(z.string()),
    accounts: z.number(),
    breachDate: z.string(),
    cve: z.string(),
    product: z.string(),
    confidence: z.enum(confidences),
    cvss: z.number(),
  })
  .partial();
export type Evidence = z.infer<typeof evidence>;

export const finding = z.object({
  id: z.number(),
  kind: z.enum(findingKinds),
  severity: z.enum(severities),
  status: z.enum(findingStatuses),
  subject: z.string(),
  reasons: z.array(reason),
  evidence,
  sources: z.array(sourceCredit.extend({ seenAt: timestamp })),
  isHistorical: z.boolean(),
  isSample: z.boolean(),
  happenedAt: timestamp,
  createdAt: timestamp,
});
export type Finding = z.infer<typeof finding>;

const findingFilter = z
  .object({ status: z.enum(['open', ...findingStatuses]), severity: z.enum(severities), kind: z.enum(findingKinds) })
  .partial();
export type FindingFilter = z.infer<typeof findingFilter>;

export const listFindings = endpoint({
  summary: "The organisation's findings, newest first",
  method: 'GET',
  path: '/findings',
  access: 'findings.view',
  input: findingFilter.extend(paging),
  output: listOf(finding),
});

export const exportFindings = endpoint({
  summary: 'The findings that match a filter, as a spreadsheet',
  method: 'POST',
  path: '/findings/export',
  access: 'export',
  input: findingFilter.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});

export const getFinding = endpoint({
  summary: 'One finding',
  method: 'GET',
  path: '/findings/{id}',
  access: 'findings.view',
  input: z.object({ id }),
  output: finding,
});

export const updateFinding = endpoint({
  summary: "Change a finding's status",
  method: 'PATCH',
  path: '/findings/{id}',
  access: 'findings.update',
  input: z.object({ id, status: z.enum(findingStatuses) }),
  output: finding,
});
