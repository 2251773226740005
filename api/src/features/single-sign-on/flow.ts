// A browser's way to the provider and back, the same for a sign-in and a test.
import { type Request, Router } from 'express';
import { mayReachProviders, type Provider, providers } from '#core/access/sign-in-providers.ts';
import { localeOf } from '#http/failures.ts';
import { clientOf, rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { MINUTE } from '#platform/time.ts';
import { localePath } from '#shared/catalog/locales.ts';
import { type Attempt, attemptOf, keepAttempt } from './attempt.ts';
import { beginFlow, completeFlow, type Proof } from './openid.ts';
import { failed, problemIn } from './problems.ts';

/** Each step makes Ronda ask a provider. A whole office may share the address. */
const stepsByClient = rateLimit('single-sign-on.steps-by-client', 300, 10 * MINUTE);

export async function countStep(context: Context, request: Request): Promise<void> {
  await stepsByClient.spend(context, clientOf(request));
}

interface Departure {
  /** A path on this site. */
  returnTo: string;
  testerId?: number;
  parameters?: Record<string, string>;
}

export async function leaveFor(
  context: Context,
  request: Request,
  provider: Provider,
  { returnTo, testerId, parameters }: Departure,
): Promise<{ url: string }> {
  await countStep(context, request);
  const { url, checks } = await beginFlow(context, provider, parameters);
  const { organisationId, version } = provider;
  keepAttempt(context, request, { organisationId, version, testerId, step: { name: 'at-provider', checks, returnTo } });
  return { url };
}

async function providerOf(context: Context, { organisationId, version, testerId }: Attempt): Promise<Provider> {
  if (!(await mayReachProviders(context))) throw failed('sso_connection_off');
  const provider = await providers(context.db).findOne({ where: { organisationId, version } });
  if (!provider) throw failed('sso_expired');
  if (!provider.isEnabled && !testerId) throw failed('sso_not_offered');
  return provider;
}

/** What this browser came back with. A test's proof never signs in, and only its tester reads it. */
export async function arrivalOf(
  context: Context,
  request: Request,
  testerId?: number,
): Promise<{ provider: Provider; proof: Proof }> {
  const attempt = attemptOf(context, request);
  if (!attempt || attempt.testerId !== testerId || attempt.step.name === 'at-provider') throw failed('sso_expired');
  if (attempt.step.name === 'failed') throw failed(attempt.step.problem);
  return { provider: await providerOf(context, attempt), proof: attempt.step.proof };
}

/** It signs nobody in: it notes the outcome, and the page that it leads to asks for that, in its own language. */
export function callbackRouter(context: Context): Router {
  return Router().get('/:organisationId/callback', async (request, response) => {
    const attempt = attemptOf(context, request);
    if (attempt?.step.name !== 'at-provider')
      return response.redirect(303, `${localePath(localeOf(request), '/login')}?sso=back`);
    await countStep(context, request);
    const { checks, returnTo } = attempt.step;
    try {
      const isThisAttempt =
        request.params.organisationId === String(attempt.organisationId) && request.query.state === checks.state;
      if (!isThisAttempt) throw failed('sso_expired');
      const query = request.url.slice(request.url.indexOf('?'));
      const proof = await completeFlow(context, await providerOf(context, attempt), checks, query);
      keepAttempt(context, request, { ...attempt, step: { name: 'proved', proof } });
    } catch (error) {
      keepAttempt(context, request, { ...attempt, step: { name: 'failed', problem: problemIn(error) } });
    }
    response.redirect(303, returnTo);
  });
}
