import { describeSession } from '#core/access/member.ts';
import { checkSecondFactor } from '#core/access/sign-in-checks.ts';
import { mustUseProvider } from '#core/access/sign-in-providers.ts';
import { hasTwoFactor } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { refuse } from '#core/refusal.ts';
import { issueBotCheck } from '#http/bot-check.ts';
import { issueCsrfToken } from '#http/csrf.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { endSession, startSession } from '#http/session.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { getBotCheck, getCsrfToken, getSession, signIn, signOut } from '#shared/contract/auth.ts';
import { checkPassword } from './authenticate.ts';
import { guardGuess } from './guards.ts';
import { joiningRoutes } from './joining.ts';
import { resetRoutes } from './resets.ts';

export const authFeature: Feature = {
  routes: [
    ...joiningRoutes,
    ...resetRoutes,

    route(getCsrfToken, async ({ request }) => ({ csrfToken: await issueCsrfToken(request) })),

    route(getBotCheck, ({ context }) => issueBotCheck(context)),

    route(signIn, async ({ context, input, request, locale }) => {
      const [{ db }, { ip }, { code }] = [context, request, input];
      const user = await guardGuess(context, ip, input, async () => {
        const known = await checkPassword(db, { ...input, ip, locale });
        if (!known.isOperator && (await isSwitchedOn(db, 'maintenance'))) throw refuse(503, 'maintenance');
        if (await mustUseProvider(context, known)) throw refuse(403, 'single_sign_on_required');
        if (code) await checkSecondFactor(context, known, code, ip);
        return known;
      });
      if (hasTwoFactor(user) && !code) throw refuse(401, 'two_factor_required');
      await user.update({ failedSignIns: 0, blockedUntil: null });
      await recordActivity(db, { organisationId: user.organisationId, user, ip }, 'signedIn');
      return { token: await startSession(context, request, user) };
    }),

    route(getSession, async ({ member }) => describeSession(member)),

    route(signOut, async ({ context, member, request }) => {
      await endSession(request);
      await recordActivity(context.db, member, 'signedOut');
      return DONE;
    }),
  ],
};
