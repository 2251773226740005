import type { KindDefinition } from '../record-kinds.ts';

export interface Epss {
  id: string;
}

export const epssKind: KindDefinition<Epss> = { index: () => ({ text: [], entries: [] }) };
