import { findingEvents } from '#core/findings/events.ts';
import type { Finding } from '#core/findings/findings.ts';
import { type Incident, loadIncidents } from '#core/supply-chain/incidents.ts';
import { matchOf, severityOf } from '#core/supply-chain/match.ts';
import type { Supplier } from '#core/supply-chain/suppliers.ts';
import type { Database } from '#platform/db/database.ts';
import { isMaskedName } from '#shared/indicators/company.ts';

async function setStatus(
  db: Database,
  finding: Finding,
  status: 'new' | 'false-positive',
  actor: string | null,
): Promise<void> {
  const closing =
    status === 'new' ? { closedAt: null } : { closedAt: finding.closedAt ?? new Date(), pendingNotice: null };
  await finding.update({ status, ...closing });
  const { organisationId, id: findingId } = finding;
  await findingEvents(db).create({ organisationId, findingId, type: 'status', value: status, actor });
}

/** Inside `withInbox`. `actor` is null for Ronda itself. */
export async function dismiss(db: Database, { finding, state }: Incident, actor: string | null): Promise<void> {
  if (state !== 'dismissed') await setStatus(db, finding, 'false-positive', actor);
}

/** Inside `withInbox`. The finding becomes as severe as a match by domain. */
export async function confirm(db: Database, { match, finding, state }: Incident, actor: string): Promise<void> {
  if (state === 'dismissed') await setStatus(db, finding, 'new', actor);
  if (match.strength !== 'name') return;
  await match.update({ strength: 'confirmed' });
  await finding.update({
    severity: severityOf(finding.kind, match.criticality, true),
    reasons: finding.reasons.map((reason) =>
      reason.code === 'supplier-name' ? { ...reason, code: 'supplier-confirmed' } : reason,
    ),
  });
}

async function isDismissedByRonda(db: Database, { finding, state }: Incident): Promise<boolean> {
  if (state !== 'dismissed') return false;
  const where = { organisationId: finding.organisationId, findingId: finding.id, type: 'status' };
  return (await findingEvents(db).findOne({ where, order: [['id', 'DESC']] }))?.actor === null;
}

/** Inside `withInbox`. After an edit, an unreviewed match may turn out to be a namesake's, or not to be one after all. */
export async function reconsiderMatches(db: Database, supplier: Supplier): Promise<void> {
  const { organisationId, id } = supplier;
  for (const incident of await loadIncidents(db, organisationId, id)) {
    const { subject, evidence } = incident.finding;
    const party = { name: isMaskedName(subject) ? undefined : subject, domains: evidence.domains ?? [] };
    const isMatch = matchOf(supplier, party) !== undefined;
    if (!isMatch && incident.state === 'name') await dismiss(db, incident, null);
    if (isMatch && (await isDismissedByRonda(db, incident))) await setStatus(db, incident.finding, 'new', null);
  }
}
