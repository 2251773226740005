import type { Affected, Cvss, Reference } from '#shared/contract/cve.ts';
import { reportStore } from '../../vulnerabilities/report-store.ts';
import type { KindStore } from '../record-kinds.ts';

/** What one source says of a CVE. Times are milliseconds since 1970. */
export interface Cve {
  cve: string;
  status?: string;
  isRejected: boolean;
  title?: string;
  description?: string;
  translations: Record<string, string>;
  publishedAt?: number;
  scores: Cvss[];
  affected: Affected[];
  weaknesses: string[];
  references: Reference[];
  /** When its file was made. NVD changes a record without dating the change, and then the later file wins. */
  issuedAt?: number;
}

export const cveKind: KindStore<Cve> = reportStore('cve');
