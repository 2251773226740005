import ipaddr from 'ipaddr.js';
import { UniqueConstraintError } from 'sequelize';
import { randomToken } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { ClaimKind } from '#shared/contract/organisation.ts';
import { domainFromInput, isPublicSuffix, withoutWww } from '#shared/indicators/domain.ts';
import { type Actor, recordActivity, recordOperatorActivity } from '../audit/activity.ts';
import { invalidField } from '../refusal.ts';

const MAX_CLAIMS = 200;

interface ClaimFields {
  id: number;
  organisationId: number;
  kind: ClaimKind;
  value: string;
  token: string;
  status: 'pending' | 'verified' | 'lapsed';
  method: 'dns' | 'operator' | 'sample' | null;
  verifiedAt: Date | null;
  /** When the TXT record was first found to be gone. */
  missingSince: Date | null;
  createdAt: Date;
}
export type Claim = Row<ClaimFields>;

/** The domains, IP ranges and Android packages that organisations say are theirs. */
export const claims = organisationTable<Claim>('claims', {
  id: column.id(),
  kind: column.text(),
  value: column.text(),
  token: column.text(),
  status: column.text(),
  method: column.text(),
  verifiedAt: column.time(),
  missingSince: column.time(),
  createdAt: column.createdAt(),
});

function normaliseRange(text: string): string | undefined {
  const cidr = text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`;
  const isFourPart = ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr);
  if (!isFourPart && !ipaddr.IPv6.isValidCIDR(cidr)) return undefined;
  const [, bits] = ipaddr.parseCIDR(cidr);
  // No organisation holds more than this; a wider range would open other people's credentials.
  if (bits < (isFourPart ? 8 : 16)) return undefined;
  const network = (isFourPart ? ipaddr.IPv4 : ipaddr.IPv6).networkAddressFromCIDR(cidr);
  return !isFourPart && network.toString().startsWith('::') ? undefined : `${network}/${bits}`;
}

const normalisers: Record<ClaimKind, (text: string) => string | undefined> = {
  domain: (text) => withoutWww(domainFromInput(text) ?? ''),
  range: normaliseRange,
  package: (text) => (/^[a-z]\w*(\.[a-z]\w*)+$/i.test(text) && text.length <= 253 ? text.toLowerCase() : undefined),
};

/** `field` is where a refusal is shown. */
export function normaliseClaim(kind: ClaimKind, text: string, field: string): string {
  const value = normalisers[kind](text.trim());
  if (!value) throw invalidField(field, `validation.claim.${kind}`, { value: text });
  if (kind === 'domain' && isPublicSuffix(value)) throw invalidField(field, 'validation.publicSuffix', { value });
  return value;
}

export function addClaim(db: Database, actor: Actor, kind: ClaimKind, value: string): Promise<Claim> {
  const { organisationId } = actor;
  return db.transaction(async () => {
    if ((await claims(db).count({ where: { organisationId } })) >= MAX_CLAIMS) {
      throw invalidField('value', 'validation.tooMany', { maximum: MAX_CLAIMS });
    }
    const claim = await claims(db)
      .create({ organisationId, kind, value, token: randomToken(24), status: 'pending' })
      .catch((error) => {
        throw error instanceof UniqueConstraintError ? invalidField('value', 'validation.alreadyAdded') : error;
      });
    await recordActivity(db, actor, 'claimAdded', { value });
    return claim;
  });
}

/** The entry goes in the log of the organisation that made the claim, and of the operator who approved it. */
export function markVerified(
  db: Database,
  actor: Actor,
  claim: Claim,
  method: NonNullable<ClaimFields['method']>,
): Promise<void> {
  return db.transaction(async () => {
    await claim.update({ status: 'verified', method, verifiedAt: new Date(), missingSince: null });
    const action = method === 'dns' ? 'claimVerified' : 'claimApproved';
    const { value, organisationId } = claim;
    await recordOperatorActivity(db, actor, organisationId, action, { value, organisationId });
  });
}

/** Adds domains as a person typed them. With `approval`, they are verified at once. */
export async function addDomains(
  db: Database,
  actor: Actor,
  typed: string[],
  approval?: 'operator' | 'sample',
): Promise<void> {
  for (const domain of new Set(typed.map((text) => normaliseClaim('domain', text, 'domains')))) {
    const claim = await addClaim(db, actor, 'domain', domain);
    if (approval) await markVerified(db, actor, claim, approval);
  }
}
