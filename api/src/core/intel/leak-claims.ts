import { isGovernmentBody } from '#shared/indicators/government.ts';
import { entryIf, type IndexEntry, nameKey } from './index-keys.ts';

/** Who a text says was breached. Nobody has verified it. */
export interface LeakClaim {
  victim: string;
  domains: string[];
  /** A two-letter code, in capitals. */
  country?: string;
  sector?: string;
}

export function claimEntries(claim: LeakClaim): IndexEntry[] {
  return [
    ['tag', 'claim'],
    ['tag', isGovernmentBody(claim) ? 'government' : 'company'],
    ...entryIf('country', claim.country),
    ...entryIf('sector', claim.sector && nameKey(claim.sector)),
  ];
}
