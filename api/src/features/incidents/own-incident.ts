import type { Member } from '#core/access/member.ts';
import { type Incident, incidents } from '#core/incidents/incidents.ts';
import { notFound } from '#core/refusal.ts';
import type { Database } from '#platform/db/database.ts';

/** Picks out the rows that belong to an incident. */
export const partOf = ({ organisationId, id }: Incident): { organisationId: number; incidentId: number } => ({
  organisationId,
  incidentId: id,
});

export function ownIncident(db: Database, { organisationId }: Member, id: number): Promise<Incident> {
  return incidents(db).findOne({ where: { organisationId, id }, rejectOnEmpty: notFound() });
}

/** Whatever changes an incident or a part of it takes its turn on the incident's row. */
export function withIncident<Result>(
  db: Database,
  { organisationId }: Member,
  id: number,
  work: (incident: Incident) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async () =>
    work(await incidents(db).findOne({ where: { organisationId, id }, lock: true, rejectOnEmpty: notFound() })),
  );
}
