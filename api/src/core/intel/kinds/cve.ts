import type { KindDefinition } from '../record-kinds.ts';

export interface Cve {
  id: string;
}

export const cveKind: KindDefinition<Cve> = { index: () => ({ text: [], entries: [] }) };
