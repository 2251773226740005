import { withOrganisationLocked } from '#core/access/organisations.ts';
import { nameOf, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { notFound } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { listIdentities, unlinkIdentity } from '#shared/contract/single-sign-on.ts';
import { identities, unlink } from './identities.ts';

export const identityRoutes: Route[] = [
  route(listIdentities, async ({ context: { db }, input, member: { organisationId } }) => {
    const page = await newestFirst(identities(db), { organisationId }, input);
    const members = await users(db).findAll({ where: { organisationId, id: page.items.map(({ userId }) => userId) } });
    const items = page.items.flatMap(({ id, userId, subject, providerEmail, createdAt, lastProvedAt }) => {
      const user = members.find((each) => each.id === userId);
      const times = { linkedAt: createdAt, lastUsedAt: new Date(lastProvedAt) };
      return user ? [{ id, name: nameOf(user), email: user.email, subject, providerEmail, ...times }] : [];
    });
    return { ...page, items };
  }),

  route(unlinkIdentity, ({ context: { db }, input: { id }, member, request }) =>
    withOrganisationLocked(db, member.organisationId, async ({ id: organisationId }) => {
      const { userId } = await identities(db).findOne({ where: { organisationId, id }, rejectOnEmpty: notFound() });
      const { email } = await users(db).findOne({ where: { organisationId, id: userId }, rejectOnEmpty: true });
      await unlink(db, { organisationId, id }, request.sessionID);
      await recordActivity(db, member, 'identityUnlinked', { email });
      return DONE;
    }),
  ),
];
