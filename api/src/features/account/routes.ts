import { Op } from 'sequelize';
import { mailUser } from '#core/access/account-mail.ts';
import { hashNewPassword, replacePassword } from '#core/access/passwords.ts';
import { type SignInFacts, sessions } from '#core/access/sign-ins.ts';
import { countRecoveryCodes } from '#core/access/two-factor.ts';
import { hasTwoFactor, notificationsOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { notFound } from '#core/refusal.ts';
import { confirmPassword } from '#http/confirm-password.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { startSession } from '#http/session.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { changePassword, endSignIn, getAccount, updateAccount } from '#shared/contract/account.ts';
import { twoFactorRoutes } from './two-factor-routes.ts';

export const accountFeature: Feature = {
  routes: [
    ...twoFactorRoutes,

    route(getAccount, async ({ context: { db }, member: { user, organisation }, request }) => {
      const current = await sessions(db).findAll({
        where: { userId: user.id, expires: { [Op.gt]: new Date() } },
        order: [['expires', 'DESC']],
      });
      return {
        ...user.get(),
        notifications: notificationsOf(user),
        twoFactor: {
          isEnabled: hasTwoFactor(user),
          isRequired: organisation.requireTwoFactor,
          recoveryCodesLeft: await countRecoveryCodes(db, user),
        },
        signIns: current.map(({ sid, data }) => {
          const facts: SignInFacts = JSON.parse(data).signIn;
          // A session's id is half of its token, so a digest stands for it.
          return {
            ...facts,
            id: digest(sid),
            startedAt: new Date(facts.startedAt),
            isCurrent: sid === request.sessionID,
          };
        }),
      };
    }),

    route(updateAccount, async ({ context, input, member }) => {
      await member.user.update(input);
      await recordActivity(context.db, member, 'profileUpdated');
      return DONE;
    }),

    route(changePassword, async ({ context, input, member, request }) => {
      const [{ db }, { user }] = [context, member];
      await confirmPassword(context, member, input.currentPassword);
      const passwordHash = await hashNewPassword(input.password, user);
      await db.transaction(async () => {
        await replacePassword(db, user, passwordHash);
        await recordActivity(db, member, 'passwordChanged');
        await mailUser(context, user, 'password-changed', '/forgot-password');
      });
      return { token: await startSession(context, request, user) };
    }),

    route(endSignIn, async ({ context: { db }, input, member }) => {
      const own = await sessions(db).findAll({ where: { userId: member.user.id } });
      const session = own.find(({ sid }) => digest(sid) === input.signInId);
      if (!session) throw notFound();
      await session.destroy();
      await recordActivity(db, member, 'signInEnded');
      return DONE;
    }),
  ],
};
