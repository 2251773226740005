import { sql } from '#platform/db/sql.ts';
import type { SecretKind } from '#shared/catalog/credentials.ts';
import type { Severity } from '#shared/catalog/findings.ts';
import type { Reason } from '#shared/contract/findings.ts';
import { placeInScope, type Scope } from '../../access/scope.ts';
import type { Candidate } from '../../findings/raise.ts';
import {
  dateOf,
  findCredentials,
  loadOrigins,
  matchesHosts,
  type Origin,
  type StoredCredential,
  walksOver,
} from '../../intel/credential-reader.ts';
import { lastCredentialId } from '../../intel/credential-writer.ts';
import { type Dataset, loadDatasets, withDatasets } from '../../intel/datasets.ts';
import type { WatchKind } from '../watches.ts';

const BATCH_SIZE = 400;

function severityOf(secretKind: SecretKind, isCustomer: boolean, isStaffOnOwnSite: boolean): Severity {
  if (secretKind === 'none') return 'low';
  const isReadable = secretKind === 'plaintext';
  if (isCustomer) return isReadable ? 'medium' : 'low';
  if (!isReadable) return 'medium';
  return isStaffOnOwnSite ? 'critical' : 'high';
}

function toCandidate(
  credential: StoredCredential,
  dataset: Dataset,
  origin: Origin | undefined,
  scope: Scope,
): Candidate[] {
  const { login, url, siteKey, secretKind, arrivedAt } = credential;
  const { byEmail, bySite, isCustomer } = placeInScope(scope, credential);
  const basis = byEmail ?? bySite;
  if (!basis) return [];

  const reasons: Reason[] = [];
  if (byEmail) reasons.push({ code: 'staff-address', value: byEmail.value });
  if (bySite) reasons.push({ code: 'own-site', value: bySite.value });
  if (isCustomer) reasons.push({ code: 'customer-address' });
  if (origin?.kind === 'device') reasons.push({ code: 'infected-device' });
  if (secretKind === 'none') reasons.push({ code: 'no-password' });
  else reasons.push(secretKind === 'plaintext' ? { code: secretKind } : { code: 'hashed', value: secretKind });
  return [
    {
      kind: 'leaked-credential',
      // A staff address is one person wherever it was used; any other login is an account on one site.
      identity: byEmail ? [login] : [login.toLowerCase(), siteKey ?? ''],
      variant: String(credential.secretHash),
      severity: severityOf(secretKind, isCustomer, Boolean(byEmail && bySite)),
      subject: login,
      reasons,
      evidence: { login, site: url ?? undefined, secretKind },
      claimId: basis.claimId,
      happenedAt: dateOf(credential, dataset, origin),
      dataset,
      seenAt: arrivedAt,
    },
  ];
}

/** Leaked credentials inside the organisation's verified scope. */
export const credentialWatch: WatchKind = {
  name: 'credentials',
  feature: 'data-breach-alert',
  dependsOn: ({ scope }) => scope.sites.map((entry) => entry.claimId),
  async read({ corpus }, { scope }, position) {
    // Fixed first: the walks run one after another, and an import may commit between them.
    const ceiling = Math.max(position, await lastCredentialId(corpus));
    const rows = await findCredentials(corpus, await walksOver(corpus, scope), {
      where: sql`id > ${position} AND id <= ${ceiling} AND ${matchesHosts(scope)}`,
      order: 'ASC',
      limit: BATCH_SIZE,
    });
    const from = await loadDatasets(corpus, { id: [...new Set(rows.map((row) => row.datasetId))] });
    const origins = await loadOrigins(corpus, rows);
    return {
      candidates: withDatasets(rows, from).flatMap(([row, dataset]) =>
        toCandidate(row, dataset, origins.get(row.recordId), scope),
      ),
      position: rows[BATCH_SIZE - 1]?.id ?? ceiling,
    };
  },
};
