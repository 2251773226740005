import { describeSession } from '#core/access/member.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { issueCsrfToken } from '#http/csrf.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { endSession, startSession } from '#http/session.ts';
import { MINUTE } from '#platform/time.ts';
import { getCsrfToken, getSession, signIn, signOut } from '#shared/contract/auth.ts';
import { authenticate } from './authenticate.ts';

const failedSignIns = rateLimit(20, 10 * MINUTE);

export const authFeature: Feature = {
  routes: [
    route(getCsrfToken, async ({ request }) => ({ csrfToken: await issueCsrfToken(request) })),

    route(signIn, async ({ context, input, request, locale }) => {
      // Spent first and given back on success, so that guesses made at the same moment all count.
      await failedSignIns.spend(context, request);
      const user = await authenticate(context.db, { ...input, ip: request.ip, locale });
      await failedSignIns.giveBack(context, request);
      return { token: await startSession(context, request, user.id) };
    }),

    route(getSession, async ({ member }) => describeSession(member)),

    route(signOut, async ({ context, member, request }) => {
      await endSession(request);
      await recordActivity(context.db, member, 'signedOut');
      return DONE;
    }),
  ],
};
