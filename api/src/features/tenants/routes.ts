import type { z } from 'zod';
import { mailLink } from '#core/access/account-mail.ts';
import {
  createOrganisation,
  type Organisation,
  organisations,
  withOrganisationLocked,
} from '#core/access/organisations.ts';
import { endSignIns } from '#core/access/sign-ins.ts';
import { type User, users } from '#core/access/users.ts';
import { recordActivity, recordOperatorActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { describeSubscription } from '#core/quota/limits.ts';
import { subscriptions } from '#core/quota/subscription.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { mails } from '#platform/mail/outbox.ts';
import {
  createTenant,
  deleteTenant,
  exportTenant,
  inviteTenantOwner,
  listTenants,
  updateTenant,
} from '#shared/contract/tenants.ts';
import { exportOrganisation } from './export.ts';
import { planRoutes } from './plan-routes.ts';

function ownerOf(db: Database, organisationId: number): Promise<User> {
  return users(db).findOne({ where: { organisationId, role: 'owner' }, rejectOnEmpty: notFound() });
}

async function present(
  db: Database,
  organisation: Organisation,
): Promise<z.input<typeof listTenants.output>['items'][number]> {
  const organisationId = organisation.id;
  const lastDay = (expiresAt: Date | null): string | null => expiresAt && dayOf(expiresAt, organisation.timeZone);
  const [owner, subscription] = [await ownerOf(db, organisationId), await describeSubscription(db, organisation)];
  const subscribed = await subscriptions(db).findAll({ where: { organisationId } });
  return {
    ...organisation.get(),
    owner: owner.email,
    isOwnerInvited: owner.state === 'invited',
    hasOperator: (await users(db).count({ where: { organisationId, isOperator: true } })) > 0,
    subscription,
    expiresOn: lastDay(subscription.expiresAt),
    features: Object.fromEntries(subscribed.map(({ feature, expiresAt }) => [feature, lastDay(expiresAt)])),
  };
}

/** The operator's own organisation is never shut: nobody would be left to open it. */
async function shutOut(db: Database, organisationId: number): Promise<void> {
  const members = await users(db).findAll({ where: { organisationId } });
  if (members.some((user) => user.isOperator)) throw refuse(409, 'operator_protected');
  await endSignIns(
    db,
    members.map((user) => user.id),
  );
}

export const tenantsFeature: Feature = {
  routes: [
    ...planRoutes,

    route(listTenants, async ({ context: { db }, input }) => {
      const page = await newestFirst(organisations(db), {}, input);
      return { ...page, items: await Promise.all(page.items.map((organisation) => present(db, organisation))) };
    }),

    route(createTenant, ({ context, input: { name, email, locale }, member }) =>
      context.db.transaction(async () => {
        const { organisation, owner } = await createOrganisation(context.db, {
          name,
          brands: [],
          owner: { name: '', email, locale, passwordHash: null },
        });
        await mailLink(context, owner, 'invitation', name);
        await recordActivity(context.db, member, 'organisationCreated', { name, owner: email });
        return { id: organisation.id };
      }),
    ),

    route(inviteTenantOwner, ({ context, input: { id }, member }) =>
      withOrganisationLocked(context.db, id, async ({ name }) => {
        const owner = await ownerOf(context.db, id);
        if (owner.state !== 'invited') throw refuse(409, 'already_joined');
        await mailLink(context, owner, 'invitation', name);
        await recordOperatorActivity(context.db, member, id, 'invitationResent', { email: owner.email });
        return DONE;
      }),
    ),

    route(updateTenant, ({ context: { db }, input: { id, isSuspended, mayUnmask }, member }) =>
      withOrganisationLocked(db, id, async (organisation) => {
        if (isSuspended) await shutOut(db, id);
        const { name } = await organisation.update({ isSuspended, mayUnmask });
        if (isSuspended !== undefined)
          await recordOperatorActivity(db, member, id, isSuspended ? 'organisationSuspended' : 'organisationResumed', {
            name,
          });
        if (mayUnmask !== undefined)
          await recordOperatorActivity(db, member, id, mayUnmask ? 'unmaskingAllowed' : 'unmaskingWithheld', { name });
        return DONE;
      }),
    ),

    route(exportTenant, async ({ context: { db }, input: { id }, member }) => {
      const organisation = await organisations(db).findByPk(id, { rejectOnEmpty: notFound() });
      await recordOperatorActivity(db, member, id, 'organisationExported', { name: organisation.name });
      const content = Buffer.from(JSON.stringify(await exportOrganisation(db, organisation), null, 2));
      return { name: `ronda-organisation-${id}.json`, contentType: 'application/json', content };
    }),

    route(deleteTenant, ({ context: { db }, input: { id, confirmation }, member }) =>
      withOrganisationLocked(db, id, async (organisation) => {
        const { name } = organisation;
        if (confirmation !== name) throw invalidField('confirmation', 'validation.typePhrase', { phrase: name });
        await shutOut(db, id);
        // Every other table of its goes with it, by its foreign key.
        await mails(db).destroy({ where: { organisationId: id } });
        await organisation.destroy();
        await recordActivity(db, member, 'organisationDeleted', { name });
        return DONE;
      }),
    ),
  ],
};
