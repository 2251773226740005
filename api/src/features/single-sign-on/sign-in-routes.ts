import { claims } from '#core/access/claims.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { checkSecondFactor, FAILURES_BEFORE_BLOCK, requireOpenAccount } from '#core/access/sign-in-checks.ts';
import { mayReachProviders, type Provider, providers } from '#core/access/sign-in-providers.ts';
import { hasTwoFactor, type User } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { Refusal, refuse } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Call, type Route, route } from '#http/route.ts';
import { startSession } from '#http/session.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { MINUTE } from '#platform/time.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { finishSignOn, getSignOnOffer, startSignOn } from '#shared/contract/single-sign-on.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import { forgetAttempt } from './attempt.ts';
import { arrivalOf, countStep, leaveFor } from './flow.ts';
import { matchMember, spendProof } from './identities.ts';
import type { Proof } from './openid.ts';
import { failed } from './problems.ts';

/** Codes tried in turn meet the account's block first. This holds those that are sent all at once. */
const wrongCodes = rateLimit('single-sign-on.wrong-codes', 2 * FAILURES_BEFORE_BLOCK, 15 * MINUTE);

/** By the domain alone, so that the answer cannot tell who has an account. The nearest claim wins, then the first. */
async function providerFor(db: Database, email: string, chosen: number | undefined): Promise<Provider> {
  const labels = domainOfEmail(normaliseEmail(email) ?? '').split('.');
  const value = labels.map((_, index) => labels.slice(index).join('.'));
  const where = { organisationId: chosen ?? ANY_ORGANISATION, kind: 'domain', status: 'verified', value };
  const verified = await claims(db).findAll({ where, order: ['id'] });
  for (const { organisationId } of verified.sort((a, b) => b.value.length - a.value.length)) {
    const provider = await providers(db).findOne({ where: { organisationId, isEnabled: true } });
    if (provider) return provider;
  }
  throw failed('sso_not_offered');
}

/** Always the sign-in page, which decides whether `next` is somewhere to go. One too long for the cookie is dropped. */
function signInPage(locale: Locale | undefined, next = ''): string {
  const onward = next && `&${new URLSearchParams({ next })}`;
  return `${locale ? `/${locale}` : ''}/login?sso=back${onward.length > 2000 ? '' : onward}`;
}

/** The person has proved who they are, so they may learn why they are refused, and so may their organisation. */
async function admitMember(call: Call<typeof finishSignOn>, provider: Provider, proof: Proof): Promise<User> {
  const { context, request, locale } = call;
  try {
    const { user } = await matchMember(context.db, provider, proof);
    await requireOpenAccount(context.db, user, locale);
    return user;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    forgetAttempt(context, request);
    const details = { identity: proof.email ?? proof.subject, reason: error.code || 'account_disabled' };
    const actor = { organisationId: provider.organisationId, ip: request.ip };
    await recordActivity(context.db, actor, 'providerSignInRefused', details);
    throw error;
  }
}

async function requireSecondFactor(context: Context, user: User, code = '', ip?: string): Promise<void> {
  if (!hasTwoFactor(user)) return;
  if (!code) throw refuse(401, 'two_factor_required');
  await wrongCodes.spend(context, String(user.id));
  await checkSecondFactor(context, user, code, ip);
  await wrongCodes.giveBack(context, String(user.id));
}

export const signInRoutes: Route[] = [
  route(getSignOnOffer, async ({ context }) => ({
    isOffered:
      (await providers(context.db).count({ where: { organisationId: ANY_ORGANISATION, isEnabled: true } })) > 0 &&
      (await mayReachProviders(context)),
  })),

  route(startSignOn, async ({ context, input: { email, organisationId, locale, next }, request }) => {
    const provider = await providerFor(context.db, email, organisationId);
    const returnTo = signInPage(locale, next);
    return leaveFor(context, request, provider, { returnTo, parameters: { login_hint: email } });
  }),

  route(finishSignOn, async (call) => {
    const { context, request, input } = call;
    const [{ db }, { ip }] = [context, request];
    const { provider, proof } = await arrivalOf(context, request);
    const { organisationId } = provider;
    await countStep(context, request);
    const user = await admitMember(call, provider, proof);
    // Before any link is made, so that someone who has only the address cannot take the member's place.
    await requireSecondFactor(context, user, input.code, ip);
    await withOrganisationLocked(db, organisationId, async () => {
      // Read again, now that neither the settings nor the links can change.
      const match = await matchMember(db, (await arrivalOf(context, request)).provider, proof);
      if (match.user.id !== user.id) throw failed('sso_expired');
      await spendProof(context, provider, proof, { ...match, ip });
      await user.update({ failedSignIns: 0, blockedUntil: null });
      await recordActivity(db, { organisationId, user, ip }, 'signedInByProvider');
    });
    forgetAttempt(context, request);
    return { token: await startSession(context, request, user) };
  }),
];
