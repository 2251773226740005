import { claims } from '#core/access/claims.ts';
import type { Organisation } from '#core/access/organisations.ts';
import { notificationsOf, permissionsOf, users } from '#core/access/users.ts';
import { describeSubscription } from '#core/quota/limits.ts';
import { ledger } from '#core/quota/quota.ts';
import type { Database } from '#platform/db/database.ts';
import { subscription } from '#shared/contract/subscription.ts';

/** No secrets. Nor findings or the log that names them: the console shows no other organisation's. */
export async function exportOrganisation(db: Database, organisation: Organisation): Promise<object> {
  const own = { where: { organisationId: organisation.id }, order: ['id'] };
  return {
    organisation: organisation.get(),
    members: (await users(db).findAll(own)).map((user) => {
      const { id, name, email, role, state, locale, createdAt } = user;
      return {
        id,
        name,
        email,
        role,
        state,
        locale,
        createdAt,
        permissions: permissionsOf(user),
        notifications: notificationsOf(user),
      };
    }),
    claims: await claims(db).findAll({ ...own, attributes: { exclude: ['token'] } }),
    subscription: subscription.parse(await describeSubscription(db, organisation)),
    usage: await ledger(db).findAll(own),
  };
}
