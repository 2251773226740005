import { spendLink, userOfLink } from '#core/access/one-time-secrets.ts';
import { createOrganisation, organisations } from '#core/access/organisations.ts';
import { hashNewPassword } from '#core/access/passwords.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { startSession } from '#http/session.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { acceptInvitation, checkInvitation, signUp } from '#shared/contract/auth.ts';
import { guardForm } from './guards.ts';

export const joiningRoutes: Route[] = [
  route(signUp, async ({ context, input: { name, email, password, locale, organisationName, botCheck }, request }) => {
    if (!(await isSwitchedOn(context.db, 'signUp'))) throw refuse(403, 'sign_up_off');
    await guardForm(context, request.ip, botCheck);
    const owner = { name, email, locale, passwordHash: await hashNewPassword(password) };
    // Anyone can buy an expired domain, so unmasking waits for the operator.
    const created = await createOrganisation(context.db, {
      name: organisationName,
      brands: [],
      mayUnmask: false,
      owner,
    });
    return { token: await startSession(context, request, created.owner) };
  }),

  route(checkInvitation, async ({ context: { db }, input }) => {
    const { email, name, organisationId } = await userOfLink(db, 'invitation', input.token);
    return {
      email,
      name,
      organisation: (await organisations(db).findByPk(organisationId, { rejectOnEmpty: true })).name,
    };
  }),

  route(acceptInvitation, async ({ context, input: { token, name, password, locale }, request }) => {
    const { db } = context;
    await userOfLink(db, 'invitation', token);
    const passwordHash = await hashNewPassword(password);
    const joined = await db.transaction(async () => {
      const user = await spendLink(db, 'invitation', token);
      await user.update({ name, passwordHash, locale, state: 'active' });
      await recordActivity(db, { organisationId: user.organisationId, user, ip: request.ip }, 'invitationAccepted');
      return user;
    });
    return { token: await startSession(context, request, joined) };
  }),
];
