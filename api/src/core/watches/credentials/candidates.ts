import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import type { Vault } from '#platform/crypto/vault.ts';
import type { Reason } from '#shared/contract/findings.ts';
import type { Candidate } from '../../findings/raise.ts';
import { secretHashOf } from '../../intel/credential.ts';
import { dateOf, loadOrigins, type Origin, type StoredCredential } from '../../intel/credential-reader.ts';
import { type Dataset, pairWithDatasets } from '../../intel/datasets.ts';
import { targetEmails } from '../../target-emails.ts';
import { ranked, type Standing } from './rank.ts';

/** Why a credential is the organisation's concern, and what it may see of it. */
export type Concern = Pick<Candidate, 'identity' | 'reasons' | 'evidence' | 'claimId' | 'email'>;

/** A finding outlives its credentials, so what it knows of a password must survive a rotation without them. */
function passwordVariant(vault: Vault, { secret, secretHash }: StoredCredential): string {
  return vault.lasting((first) => String(first === vault ? secretHash : secretHashOf(first, vault.open(secret))));
}

function candidatesOf(
  vault: Vault,
  credential: StoredCredential,
  dataset: Dataset,
  origin: Origin | undefined,
  concern: Concern,
  standing: Standing | undefined,
): Candidate[] {
  const { login, secretKind, emailKey, arrivedAt } = credential;
  const reasons: Reason[] = [...concern.reasons];
  if (origin?.kind === 'device') reasons.push({ code: 'infected-device' });
  if (secretKind === 'none') reasons.push({ code: 'no-password' });
  else reasons.push(secretKind === 'plaintext' ? { code: secretKind } : { code: 'hashed', value: secretKind });

  const breach = origin?.kind === 'breach' ? origin.data : undefined;
  const leakTitle = breach?.title ?? dataset.name;
  const happenedAt = dateOf(credential, dataset, origin);
  const isDated = origin?.kind === 'device' ? origin.data.isDated : Boolean(origin ?? dataset.breachDate);
  const held = [emailKey ? 'Email addresses' : 'Usernames', ...(secretKind === 'none' ? [] : ['Passwords'])];
  const candidate = {
    ...concern,
    ...ranked(reasons, standing),
    kind: 'leaked-credential' as const,
    subject: login,
    evidence: {
      ...concern.evidence,
      login,
      leakTitle,
      breachDate: isDated ? happenedAt.toISOString() : undefined,
      dataClasses: [...new Set([...held, ...(breach?.dataClasses ?? [])])],
    },
    happenedAt,
    dataset,
    seenAt: arrivedAt,
  };
  // What is news: another password, another breach that gave none, and another infection even with the same password.
  const variants = [secretKind === 'none' ? digest(leakTitle) : passwordVariant(vault, credential)];
  if (origin?.kind === 'device') variants.push(digest(origin.fingerprint));
  return variants.map((variant) => ({ ...candidate, variant }));
}

/** A credential for which `concernOf` gives nothing is left out. */
export async function credentialCandidates(
  { db, corpus, vault }: Context,
  organisationId: number,
  rows: StoredCredential[],
  concernOf: (credential: StoredCredential) => Concern | undefined,
): Promise<Candidate[]> {
  if (rows.length === 0) return [];
  const origins = await loadOrigins(corpus, rows);
  const listed = await targetEmails(db).findAll({ where: { organisationId, email: rows.map((row) => row.login) } });
  const standings = new Map(listed.map((target) => [target.email, target]));
  return (await pairWithDatasets(corpus, rows)).flatMap(([row, dataset]) => {
    const concern = concernOf(row);
    return concern
      ? candidatesOf(vault, row, dataset, origins.get(row.recordId), concern, standings.get(concern.email ?? ''))
      : [];
  });
}
