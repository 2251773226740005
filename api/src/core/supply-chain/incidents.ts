import type { Database } from '#platform/db/database.ts';
import { type MatchState, supplyChainFindingKinds } from '#shared/catalog/supply-chain.ts';
import { type Finding, findings } from '../findings/findings.ts';
import { type SupplierMatch, supplierMatches } from './suppliers.ts';

/** A claim or a breach that was matched to a supplier. */
export interface Incident {
  match: SupplierMatch;
  finding: Finding;
  state: MatchState;
}

/** Of one supplier, or of all. A match whose finding went with its source is left out. */
export async function loadIncidents(db: Database, organisationId: number, supplierId?: number): Promise<Incident[]> {
  const matches = await supplierMatches(db).findAll({ where: { organisationId, ...(supplierId && { supplierId }) } });
  const which = supplierId
    ? { fingerprint: matches.map((match) => match.fingerprint) }
    : { kind: [...supplyChainFindingKinds] };
  const found = await findings(db).findAll({ where: { organisationId, ...which } });
  const byFingerprint = new Map(found.map((finding) => [finding.fingerprint, finding]));
  return matches.flatMap((match) => {
    const finding = byFingerprint.get(match.fingerprint);
    return finding
      ? [{ match, finding, state: finding.status === 'false-positive' ? 'dismissed' : match.strength }]
      : [];
  });
}
