import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { DEFAULT_TIME_ZONE } from '#shared/catalog/locales.ts';
import { recordActivity } from '../audit/activity.ts';
import { quotas } from '../quota/quota.ts';
import { subscribeToDefaultPlan } from '../quota/subscription.ts';
import { notFound } from '../refusal.ts';
import { createUser, type NewUser, type User } from './users.ts';

interface OrganisationFields {
  id: number;
  name: string;
  brands: string[];
  timeZone: string;
  /** The operator can withhold unmasking from a whole organisation. */
  mayUnmask: boolean;
  isSuspended: boolean;
  requireTwoFactor: boolean;
  createdAt: Date;
}
export type Organisation = Row<OrganisationFields, 'isSuspended' | 'requireTwoFactor'>;

export const organisations = table<Organisation>('organisations', {
  id: column.id(),
  name: column.text(),
  brands: column.json(),
  timeZone: column.text(),
  mayUnmask: column.flag(),
  isSuspended: column.flag(),
  requireTwoFactor: column.flag(),
  createdAt: column.createdAt(),
});

interface NewOrganisation {
  name: string;
  brands: string[];
  timeZone?: string;
  mayUnmask?: boolean;
  /** In place of the default plan's quota. */
  requests?: number;
  owner: Omit<NewUser, 'organisationId' | 'role'>;
}

export function createOrganisation(
  db: Database,
  { name, brands, timeZone = DEFAULT_TIME_ZONE, mayUnmask = true, requests, owner }: NewOrganisation,
): Promise<{ organisation: Organisation; owner: User }> {
  return db.transaction(async () => {
    const organisation = await organisations(db).create({
      name,
      brands: [...new Set(brands)],
      timeZone,
      mayUnmask,
    });
    const organisationId = organisation.id;
    await subscribeToDefaultPlan(db, organisationId, requests);
    const user = await createUser(db, { ...owner, organisationId, role: 'owner' });
    await recordActivity(db, { organisationId }, 'organisationCreated', { name, owner: user.email });
    return { organisation, owner: user };
  });
}

/** Changes to one organisation's team or plan take turns, so that its limits and its one owner hold. */
export function withOrganisationLocked<Result>(
  db: Database,
  id: number,
  work: (organisation: Organisation) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async () => {
    // The quota's row, because a debit takes it first too; the organisation's own would deadlock with that.
    await quotas(db).findOne({ where: { organisationId: id }, lock: true });
    return work(await organisations(db).findByPk(id, { rejectOnEmpty: notFound() }));
  });
}
