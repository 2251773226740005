import { mailUser } from '#core/access/account-mail.ts';
import { isAtVerifiedDomain, type Provider } from '#core/access/sign-in-providers.ts';
import { endSignIns } from '#core/access/sign-ins.ts';
import { type User, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { Proof } from './openid.ts';
import { failed } from './problems.ts';

interface IdentityFields {
  id: number;
  organisationId: number;
  userId: number;
  /** Of the issuer and the subject, which compare exactly on every engine this way. */
  identityDigest: string;
  subject: string;
  /** The address that the provider gave last. It decides nothing once the link is made. */
  providerEmail: string | null;
  /** Of the last proof that signed in. Only a later one can, so each works once. */
  lastProvedAt: number;
  createdAt: Date;
}
type Identity = Row<IdentityFields>;

export const identities = organisationTable<Identity>('sign_in_identities', {
  id: column.id(),
  userId: column.number(),
  identityDigest: column.text(),
  subject: column.text(),
  providerEmail: column.text(),
  lastProvedAt: column.number(),
  createdAt: column.createdAt(),
});

/** The address by which an identity may first be linked. */
export async function linkableEmail(db: Database, { organisationId }: Provider, proof: Proof): Promise<string> {
  if (!proof.email) throw failed('sso_no_email');
  if (!proof.isEmailVerified) throw failed('sso_email_unverified');
  if (!(await isAtVerifiedDomain(db, organisationId, proof.email))) throw failed('sso_domain_unverified');
  return proof.email;
}

interface Match {
  user: User;
  /** Null for one who is yet to be linked. */
  identity: Identity | null;
}

/** Whom a proof stands for. Another organisation's member is as unknown as a stranger. */
export async function matchMember(db: Database, provider: Provider, proof: Proof): Promise<Match> {
  const { organisationId, issuer } = provider;
  const identityDigest = digest(issuer, proof.subject);
  const identity = await identities(db).findOne({ where: { organisationId, identityDigest } });
  const who = identity ? { id: identity.userId } : { email: await linkableEmail(db, provider, proof) };
  const user = await users(db).findOne({ where: { organisationId, ...who } });
  if (!user) throw failed('sso_no_member');
  if (user.isOperator) throw failed('sso_operator');
  if (user.state === 'invited') throw failed('sso_invited');
  if (identity && !(await isAtVerifiedDomain(db, organisationId, user.email))) throw failed('sso_domain_unverified');
  // The provider has given this member's address to someone else, or made their account again.
  if (!identity && (await identities(db).count({ where: { organisationId, userId: user.id } })) > 0)
    throw failed('sso_linked_to_another');
  return { user, identity };
}

/** Spends the proof, and links the identity if it is new. Only while the organisation is locked. */
export async function spendProof(
  context: Context,
  { issuer, organisationId }: Provider,
  { subject, email, provedAt }: Proof,
  { user, identity, ip }: Match & { ip: string | undefined },
): Promise<void> {
  const { db } = context;
  const latest = { providerEmail: email, lastProvedAt: provedAt };
  if (identity) {
    if (provedAt <= identity.lastProvedAt) throw failed('sso_expired');
    await identity.update(latest);
    return;
  }
  const identityDigest = digest(issuer, subject);
  await identities(db).create({ organisationId, userId: user.id, identityDigest, subject, ...latest });
  await recordActivity(db, { organisationId, user, ip }, 'identityLinked', { issuer, subject });
  await mailUser(context, user, 'identity-linked', '/dashboard/settings');
}

/** Whoever came in by these links is signed out, but for the owner in the session that asks. */
export async function unlink(
  db: Database,
  where: { organisationId: number; id?: number },
  exceptSessionId: string,
): Promise<void> {
  const userIds = (await identities(db).findAll({ where })).map(({ userId }) => userId);
  await identities(db).destroy({ where });
  await endSignIns(db, userIds, exceptSessionId);
}
