import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { DEFAULT_TIME_ZONE } from '#shared/catalog/locales.ts';
import { recordActivity } from '../audit/activity.ts';
import { quotas } from '../quota/quota.ts';
import { createUser, type NewUser, type User } from './users.ts';

interface OrganisationFields {
  id: number;
  name: string;
  brands: string[];
  timeZone: string;
  /** The operator can withhold unmasking from a whole organisation. */
  mayUnmask: boolean;
  createdAt: Date;
}
export type Organisation = Row<OrganisationFields>;

export const organisations = table<Organisation>('organisations', {
  id: column.id(),
  name: column.text(),
  brands: column.json(),
  timeZone: column.text(),
  mayUnmask: column.flag(),
  createdAt: column.createdAt(),
});

interface NewOrganisation {
  name: string;
  brands: string[];
  timeZone?: string;
  /** Unlimited when absent. */
  requests?: number;
  owner: Omit<NewUser, 'organisationId' | 'role'>;
}

export function createOrganisation(
  db: Database,
  { name, brands, timeZone = DEFAULT_TIME_ZONE, requests, owner }: NewOrganisation,
): Promise<{ organisation: Organisation; owner: User }> {
  return db.transaction(async () => {
    const organisation = await organisations(db).create({
      name,
      brands: [...new Set(brands)],
      timeZone,
      mayUnmask: true,
    });
    const organisationId = organisation.id;
    await quotas(db).create({ organisationId, total: requests ?? null });
    const user = await createUser(db, { ...owner, organisationId, role: 'owner' });
    await recordActivity(db, { organisationId }, 'organisationCreated', { name, owner: user.email });
    return { organisation, owner: user };
  });
}
