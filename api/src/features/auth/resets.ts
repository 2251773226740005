import { setTimeout as sleep } from 'node:timers/promises';
import { mailLink, mailUser } from '#core/access/account-mail.ts';
import { type LinkPurpose, spendLink, userOfLink } from '#core/access/one-time-secrets.ts';
import { hashNewPassword, replacePassword } from '#core/access/passwords.ts';
import { endSignIns } from '#core/access/sign-ins.ts';
import { removeTwoFactor } from '#core/access/two-factor.ts';
import { findUserByEmail, hasTwoFactor, type User } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { HOUR } from '#platform/time.ts';
import { forgotPassword, forgotTwoFactor, resetPassword, resetTwoFactor } from '#shared/contract/auth.ts';
import { checkPassword } from './authenticate.ts';
import { guardForm } from './guards.ts';

/** Longer than queueing a mail takes, so that the time of the answer does not tell who has an account. */
const ANSWER_TIME = 300;
const mailsByUser = rateLimit('auth.mails-by-user', 3, HOUR);

/** Past the limit it sends nothing and says nothing, so a mailbox can be neither flooded nor found. */
async function mailResetLink(context: Context, user: User, purpose: LinkPurpose): Promise<void> {
  const isWithinLimit = await mailsByUser.spend(context, `${purpose}:${user.id}`).catch(() => 0);
  if (isWithinLimit) await mailLink(context, user, purpose);
}

export const resetRoutes: Route[] = [
  route(forgotPassword, async ({ context, input, request }) => {
    await guardForm(context, request.ip, input.botCheck);
    const wait = sleep(ANSWER_TIME);
    const user = await findUserByEmail(context.db, input.email);
    if (user?.state === 'active') await mailResetLink(context, user, 'password-reset');
    await wait;
    return DONE;
  }),

  route(resetPassword, async ({ context, input: { token, password, botCheck }, request: { ip } }) => {
    const { db } = context;
    await guardForm(context, ip, botCheck);
    const passwordHash = await hashNewPassword(password, await userOfLink(db, 'password-reset', token));
    await db.transaction(async () => {
      const user = await spendLink(db, 'password-reset', token);
      await replacePassword(db, user, passwordHash);
      await recordActivity(db, { organisationId: user.organisationId, user, ip }, 'passwordReset');
      await mailUser(context, user, 'password-changed', '/forgot-password');
    });
    return DONE;
  }),

  route(forgotTwoFactor, async ({ context, input, request: { ip }, locale }) => {
    await guardForm(context, ip, input.botCheck);
    const user = await checkPassword(context.db, { ...input, ip, locale });
    if (hasTwoFactor(user)) await mailResetLink(context, user, 'two-factor-reset');
    return DONE;
  }),

  route(resetTwoFactor, ({ context: { db }, input, request: { ip } }) =>
    db.transaction(async () => {
      const user = await spendLink(db, 'two-factor-reset', input.token);
      await removeTwoFactor(db, user);
      await endSignIns(db, [user.id]);
      await recordActivity(db, { organisationId: user.organisationId, user, ip }, 'twoFactorReset');
      return DONE;
    }),
  ),
];
