import { reportStore } from '../../vulnerabilities/report-store.ts';
import type { KindStore } from '../record-kinds.ts';

export interface ExploitedVulnerability {
  cve: string;
  /** Milliseconds since 1970. */
  addedAt: number;
  vendor?: string;
  product?: string;
  title?: string;
  description?: string;
  requiredAction?: string;
  dueDate?: string;
  isUsedByRansomware: boolean;
  weaknesses?: string[];
  /** When its catalogue was released. */
  issuedAt?: number;
}

export const kevKind: KindStore<ExploitedVulnerability> = reportStore('kev');
