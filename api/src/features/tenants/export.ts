import { claims } from '#core/access/claims.ts';
import type { Organisation } from '#core/access/organisations.ts';
import { providers } from '#core/access/sign-in-providers.ts';
import { notificationsOf, permissionsOf, users } from '#core/access/users.ts';
import { assets } from '#core/attack-surface/assets.ts';
import { allowlist } from '#core/brand/protection.ts';
import { incidentProfiles } from '#core/incidents/profile.ts';
import { detections, patrols, patrolTargets } from '#core/patrols/patrols.ts';
import { describeSubscription } from '#core/quota/limits.ts';
import { ledger } from '#core/quota/quota.ts';
import { suppliers } from '#core/supply-chain/suppliers.ts';
import { targetEmails } from '#core/target-emails.ts';
import type { Database } from '#platform/db/database.ts';
import { subscription } from '#shared/contract/subscription.ts';
import { supplierFields } from '#shared/contract/suppliers.ts';

/** No secrets. Nor findings, incidents, reports or the log that names them: the console shows no other organisation's. */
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
    targetEmails: await targetEmails(db).findAll(own),
    patrolTargets: await patrolTargets(db).findAll(own),
    detections: await detections(db).findAll(own),
    patrols: await patrols(db).findAll(own),
    assets: await assets(db).findAll({ ...own, attributes: ['id', 'domain', 'scanAt', 'isStopped'] }),
    allowlist: await allowlist(db).findAll(own),
    suppliers: await suppliers(db).findAll({ ...own, attributes: ['id', ...supplierFields.keyof().options] }),
    singleSignOn: await providers(db).findAll({
      ...own,
      attributes: ['issuer', 'clientId', 'isEnabled', 'isRequired'],
    }),
    incidentProfile: await incidentProfiles(db).findOne(own),
    subscription: subscription.parse(await describeSubscription(db, organisation)),
    usage: await ledger(db).findAll(own),
  };
}
