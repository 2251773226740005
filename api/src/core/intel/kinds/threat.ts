import type { ThreatFeed, ThreatStatus, ThreatType } from '#shared/catalog/threats.ts';
import { expireReports, removeReports, saveReports } from '../../threats/store.ts';
import type { KindStore } from '../record-kinds.ts';

/** One source's report of an indicator. Every text in it has been masked. */
export interface Threat {
  feed: ThreatFeed;
  type: ThreatType;
  value: string;
  status: Exclude<ThreatStatus, 'stale'>;
  /** Both in ISO 8601, where the source states them. */
  lastSeen?: string;
  validUntil?: string;
  families?: string[];
  /** The one that a phishing page imitates. */
  brand?: string;
  tags?: string[];
  /** What it is used for, in the source's words. */
  use?: string;
  /** A MISP event or a STIX campaign. */
  event?: string;
  /** Other hashes of the same file. */
  hashes?: string[];
  fileName?: string;
  /** From 0 to 100. */
  confidence?: number;
  reporter?: string;
  reference?: string;
  comment?: string;
  /** It is marked TLP:AMBER or TLP:RED. */
  isRestricted?: boolean;
}

export const threatKind: KindStore<Threat> = {
  save: saveReports,
  removeSome: removeReports,
  expireSome: expireReports,
};
