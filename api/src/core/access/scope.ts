import type { Database } from '#platform/db/database.ts';
import { findRows } from '#platform/db/direct.ts';
import type { ClaimKind } from '#shared/contract/organisation.ts';
import { isUnder } from '#shared/indicators/domain.ts';
import { appRange, contains, domainRange, type HostRange, ipRange } from '../intel/host-keys.ts';
import { type Claim, claims } from './claims.ts';

export interface ScopeEntry extends HostRange {
  claimId: number;
  value: string;
}

/** Which credentials are an organisation's to see: by the login's address, or by the site that it is for. */
export interface Scope {
  emails: ScopeEntry[];
  sites: ScopeEntry[];
}

const rangeOf: Record<ClaimKind, (value: string) => HostRange> = {
  domain: domainRange,
  range: ipRange,
  package: appRange,
};

export function scopeOf(allClaims: Claim[]): Scope {
  const verified = allClaims.filter((claim) => claim.status === 'verified');
  const toEntry = ({ id, kind, value }: Claim): ScopeEntry => ({ claimId: id, value, ...rangeOf[kind](value) });
  return { emails: verified.filter((claim) => claim.kind === 'domain').map(toEntry), sites: verified.map(toEntry) };
}

export async function loadScope(db: Database, organisationId: number): Promise<Scope> {
  return scopeOf(await findRows(db, claims, { organisationId }));
}

/** The claims that put a credential in scope. With neither, it is outside. */
export function placeInScope(
  scope: Scope,
  { emailKey, siteKey }: { emailKey: string | null; siteKey: string | null },
): { byEmail?: ScopeEntry; bySite?: ScopeEntry; isCustomer: boolean } {
  const byEmail = scope.emails.find((entry) => contains(entry, emailKey));
  const bySite = scope.sites.find((entry) => contains(entry, siteKey));
  return { byEmail, bySite, isCustomer: emailKey !== null && !byEmail };
}

/** The verified domain that a host is under, if there is one. */
export const verifiedDomainOf = (scope: Scope, host: string): ScopeEntry | undefined =>
  scope.emails.find((entry) => isUnder(host, entry.value));
