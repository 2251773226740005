// The owner's test of the settings, which signs nobody in and links nobody.
import { providers } from '#core/access/sign-in-providers.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { notFound } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { localePath } from '#shared/catalog/locales.ts';
import { SINGLE_SIGN_ON_PAGE } from '#shared/catalog/single-sign-on.ts';
import { finishSignOnTest, type SignOnTest, startSignOnTest } from '#shared/contract/single-sign-on.ts';
import { forgetAttempt } from './attempt.ts';
import { arrivalOf, leaveFor } from './flow.ts';
import { linkableEmail, matchMember } from './identities.ts';
import { problemIn } from './problems.ts';

export const trialRoutes: Route[] = [
  route(startSignOnTest, async ({ context, member: { organisationId, user }, request, locale }) => {
    const provider = await providers(context.db).findOne({ where: { organisationId }, rejectOnEmpty: notFound() });
    const returnTo = `${localePath(locale, SINGLE_SIGN_ON_PAGE)}?test=back`;
    return leaveFor(context, request, provider, { returnTo, testerId: user.id });
  }),

  route(finishSignOnTest, async ({ context, member, request }) => {
    const { db } = context;
    const outcome: SignOnTest = { isPassed: false, email: null, subject: null, member: null, problem: null };
    forgetAttempt(context, request);
    try {
      const { provider, proof } = await arrivalOf(context, request, member.user.id);
      Object.assign(outcome, { email: proof.email, subject: proof.subject });
      // The settings are right once an address could be linked, even if the tester's own is an operator's or no member's.
      const email = await linkableEmail(db, provider, proof);
      const { organisationId, version } = provider;
      await providers(db).update({ testedAt: new Date() }, { where: { organisationId, version } });
      await recordActivity(db, member, 'providerTested', { email });
      outcome.isPassed = true;
      outcome.member = (await matchMember(db, provider, proof)).user.email;
    } catch (error) {
      outcome.problem = problemIn(error);
    }
    return outcome;
  }),
];
