import { sql } from '#platform/db/sql.ts';
import type { Reason } from '#shared/contract/findings.ts';
import { placeInScope, type Scope } from '../../access/scope.ts';
import { findCredentials, matchesHosts, type StoredCredential, walksOver } from '../../intel/credential-reader.ts';
import { lastCredentialId } from '../../intel/credential-writer.ts';
import type { WatchKind } from '../watches.ts';
import { type Concern, credentialCandidates } from './candidates.ts';
import { outsiderWatch } from './outsiders.ts';

const BATCH_SIZE = 400;

function concernIn(scope: Scope, credential: StoredCredential): Concern | undefined {
  const { login, url, siteKey, secretKind } = credential;
  const { byEmail, bySite, isCustomer } = placeInScope(scope, credential);
  const basis = byEmail ?? bySite;
  if (!basis) return undefined;

  const reasons: Reason[] = [];
  if (byEmail) reasons.push({ code: 'staff-address', value: byEmail.value });
  if (bySite) reasons.push({ code: 'own-site', value: bySite.value });
  if (isCustomer) reasons.push({ code: 'customer-address' });
  return {
    // A staff address is one person wherever it was used; any other login is an account on one site.
    identity: byEmail ? [login] : [login.toLowerCase(), siteKey ?? ''],
    email: byEmail && login,
    reasons,
    evidence: { site: url ?? undefined, secretKind },
    claimId: basis.claimId,
  };
}

/** Leaked credentials inside the organisation's verified scope. */
const credentialWatch: WatchKind = {
  name: 'credentials',
  feature: 'data-breach-alert',
  dependsOn: ({ scope }) => scope.sites.map((entry) => entry.claimId),
  async read(context, { organisationId, scope }, position) {
    const { corpus } = context;
    // Fixed first: the walks run one after another, and an import may commit between them.
    const ceiling = Math.max(position, await lastCredentialId(corpus));
    const rows = await findCredentials(corpus, await walksOver(corpus, scope), {
      where: sql`id > ${position} AND id <= ${ceiling} AND ${matchesHosts(scope)}`,
      order: 'ASC',
      limit: BATCH_SIZE,
    });
    return {
      candidates: await credentialCandidates(context, organisationId, rows, (row) => concernIn(scope, row)),
      position: rows[BATCH_SIZE - 1]?.id ?? ceiling,
    };
  },
};

export const watchKinds: WatchKind[] = [credentialWatch, outsiderWatch];
