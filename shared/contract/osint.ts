import * as z from 'zod';
import { verdicts } from '../catalog/threats.ts';
import { indicatorTypes } from '../indicators/indicator.ts';
import { cveSummary } from './cve.ts';
import { endpoint } from './endpoint.ts';
import { coverage, fileDownload, requiredText, sourceCredit, spreadsheetFormat, timestamp } from './fields.ts';
import { dnsRecords, exposure, loggedCertificates, mailHygiene, noAnswer, registration } from './lookups.ts';
import { article, threatSummary } from './threats.ts';

export const MAX_CHECKED = 1000;

const texts = z.array(z.string());
const indicator = z.object({ type: z.enum(indicatorTypes), value: z.string() });

// These only read, but a link may hold a secret, so it travels in a body.
const asking = { method: 'POST', access: 'search', input: z.object({ query: requiredText(4096) }) } as const;

const part = z.enum(['threats', 'cve', 'news', 'dns', 'mail', 'rdap', 'certificates', 'exposure']);
export type ProfilePart = z.infer<typeof part>;

export const getProfile = endpoint({
  summary: 'Read a domain, IP address, URL, email address, hash or CVE, and name the parts of its profile',
  path: '/osint/profile',
  ...asking,
  output: z.object({
    /** Refanged, and a link without its secrets. */
    indicator,
    /** All that an outside service is told. */
    host: z.string().nullable(),
    /** The host is private, or a Tor or I2P site, so no outside service is asked. */
    isWithheld: z.boolean(),
    /** Each is at `/osint/<part>`. */
    parts: z.array(part),
  }),
});

const found = z.object({ state: z.literal('found'), source: sourceCredit, checkedAt: timestamp });

export const getDnsPart = endpoint({
  summary: "A host's DNS records",
  path: '/osint/dns',
  ...asking,
  output: z.union([found.extend({ data: dnsRecords }), noAnswer]),
});

export const getMailPart = endpoint({
  summary: "A domain's SPF and DMARC policies",
  path: '/osint/mail',
  ...asking,
  output: z.union([found.extend({ data: mailHygiene }), noAnswer]),
});

export const getRdapPart = endpoint({
  summary: 'The registration of a domain or a network',
  path: '/osint/rdap',
  ...asking,
  output: z.union([found.extend({ data: registration }), noAnswer]),
});

export const getCertificatesPart = endpoint({
  summary: "A domain's certificates and subdomains, from crt.sh",
  path: '/osint/certificates',
  ...asking,
  output: z.union([found.extend({ data: loggedCertificates }), noAnswer]),
});

export const getExposurePart = endpoint({
  summary: "An address's open ports and likely CVEs, from InternetDB",
  path: '/osint/exposure',
  // The service's terms do not let its answers be served on.
  takesKeys: false,
  ...asking,
  output: z.union([found.extend({ data: exposure }), noAnswer]),
});

export const getThreatsPart = endpoint({
  summary: 'What the malware and phishing feeds say of an indicator',
  path: '/osint/threats',
  ...asking,
  output: coverage.extend({ verdict: z.enum(verdicts), isSharedHost: z.boolean(), items: z.array(threatSummary) }),
});

export const getNewsPart = endpoint({
  summary: 'The latest news that mentions an indicator',
  path: '/osint/news',
  ...asking,
  output: coverage.extend({ total: z.number(), items: z.array(article.omit({ mentions: true, mentionCount: true })) }),
});

export const getCvePart = endpoint({
  summary: 'What Ronda holds of a CVE',
  path: '/osint/cve',
  ...asking,
  output: coverage.extend({ cve: cveSummary.nullable() }),
});

/** The request as a whole is at most 100 KB. */
const pasted = z.object({ text: z.string().max(100_000) });

export const extractFromText = endpoint({
  summary: 'The indicators in a text, refanged',
  method: 'POST',
  path: '/osint/extract',
  access: 'search',
  input: pasted,
  output: z.object({ urls: texts, domains: texts, emails: texts, ips: texts, hashes: texts, cves: texts }),
});

const checkedIndicator = indicator.extend({
  result: z.enum([...verdicts, 'known_cve', 'exploited_cve', 'rejected_cve', 'no_source', 'source_failing']),
  /** Malware families and imitated brands, or a CVE's products. */
  names: texts,
  sources: z.array(sourceCredit),
});
export type CheckedIndicator = z.infer<typeof checkedIndicator>;

export const checkText = endpoint({
  summary: "Which of a text's indicators the threat feeds or the CVE data know. It asks no outside service",
  method: 'POST',
  path: '/osint/check',
  access: 'search',
  input: pasted,
  output: z.object({ items: z.array(checkedIndicator), failingSources: texts }),
});

export const exportCheck = endpoint({
  summary: 'A bulk check as a spreadsheet. It needs the permission to search too',
  method: 'POST',
  path: '/osint/check/export',
  access: 'export',
  input: pasted.extend({ format: spreadsheetFormat }),
  output: fileDownload,
});
