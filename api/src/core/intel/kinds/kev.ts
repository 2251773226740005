import type { KindDefinition } from '../record-kinds.ts';

export interface ExploitedVulnerability {
  cve: string;
  vendor?: string;
  product?: string;
  title?: string;
  description?: string;
  requiredAction?: string;
  dueDate?: string;
  isUsedByRansomware: boolean;
  weaknesses?: string[];
}

export const kevKind: KindDefinition<ExploitedVulnerability> = {
  index: ({ cve, vendor, product, title, description }) => ({
    text: [cve, vendor, product, title, description],
    entries: [['cve', cve]],
  }),
};
