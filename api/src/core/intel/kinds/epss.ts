import { epssStore } from '../../vulnerabilities/epss-store.ts';
import type { KindStore } from '../record-kinds.ts';

/** Both figures are from 0 to 1. */
export interface Epss {
  cve: string;
  score: number;
  percentile: number;
}

export const epssKind: KindStore<Epss> = epssStore;
