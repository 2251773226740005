// The protocol itself: discovery, and the code flow with PKCE, state and nonce.
import type { Configuration } from 'openid-client';
import { z } from 'zod';
import { mayReachProviders, type ProviderFields } from '#core/access/sign-in-providers.ts';
import { Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { randomToken } from '#platform/crypto/tokens.ts';
import { codeOf } from '#platform/errors.ts';
import type { SignOnProblem } from '#shared/catalog/single-sign-on.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { guardedFetch, isSafeInTransit } from './guarded-fetch.ts';
import { failed } from './problems.ts';

export const CALLBACK_PREFIX = '/single-sign-on';
const TIMEOUT_SECONDS = 10;

type Client = Pick<ProviderFields, 'organisationId' | 'issuer' | 'clientId' | 'clientSecret' | 'secretMethod'>;

export const flowChecks = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
type FlowChecks = z.infer<typeof flowChecks>;

/** What a provider has vouched for. */
export const proof = z.object({
  subject: z.string().regex(/^[^\p{Cc}\p{Surrogate}]{1,255}$/u),
  email: z.string().nullable(),
  isEmailVerified: z.boolean(),
  /** Milliseconds since 1970. */
  provedAt: z.number(),
});
export type Proof = z.infer<typeof proof>;

/** Each organisation has its own, so that one's provider cannot be sent a code that another's issued. */
export const redirectUriOf = ({ settings }: Context, organisationId: number): string =>
  `${settings.publicUrl}${CALLBACK_PREFIX}/${organisationId}/callback`;

// On demand, because most installations and commands never need it.
const loadLibrary = (): Promise<typeof import('openid-client')> => import('openid-client');

function explain({ log }: Context, error: unknown, otherwise: SignOnProblem): Refusal {
  const { cause, error: oauthError, status } = Object(error);
  const known = [error, cause].find((each) => each instanceof Refusal);
  if (known) return known;
  log.warn({ error, detail: cause instanceof Error ? cause.message : oauthError }, 'single sign-on failed');
  if (oauthError === 'access_denied') return failed('sso_denied');
  if (oauthError === 'invalid_client' || oauthError === 'unauthorized_client') return failed('sso_client_rejected');
  if ((status ?? cause?.status) >= 500) return failed('sso_unreachable');
  return failed(oauthError && otherwise === 'sso_answer_invalid' ? 'sso_request_rejected' : otherwise);
}

export async function discover(context: Context, client: Client): Promise<Configuration> {
  if (!(await mayReachProviders(context))) throw failed('sso_connection_off');
  const library = await loadLibrary();
  const issuer = new URL(client.issuer);
  const sendSecret =
    client.secretMethod === 'client_secret_basic' ? library.ClientSecretBasic : library.ClientSecretPost;
  const configuration = await library
    .discovery(issuer, client.clientId, undefined, sendSecret(context.vault.open(client.clientSecret)), {
      [library.customFetch]: guardedFetch(context),
      timeout: TIMEOUT_SECONDS,
      execute: [
        library.enableNonRepudiationChecks,
        ...(issuer.protocol === 'http:' ? [library.allowInsecureRequests] : []),
      ],
    })
    .catch((error) => {
      const differs = codeOf(error) === 'OAUTH_JSON_ATTRIBUTE_COMPARISON_FAILED';
      throw explain(context, error, differs ? 'sso_issuer_differs' : 'sso_not_a_provider');
    });
  const metadata = configuration.serverMetadata();
  // The library lets Microsoft's shared addresses stand for any tenant. An identity needs one issuer.
  if (URL.parse(metadata.issuer)?.href !== issuer.href) throw failed('sso_issuer_differs');
  for (const address of [metadata.authorization_endpoint, metadata.token_endpoint, metadata.jwks_uri]) {
    const url = URL.parse(String(address));
    const isUsable = url && isSafeInTransit(url) && ['https:', issuer.protocol].includes(url.protocol);
    if (!isUsable) throw failed('sso_not_a_provider');
  }
  return configuration;
}

export async function beginFlow(
  context: Context,
  client: Client,
  more: Record<string, string> = {},
): Promise<{ url: string; checks: FlowChecks }> {
  const configuration = await discover(context, client);
  const library = await loadLibrary();
  const checks = { state: randomToken(), nonce: randomToken(), verifier: randomToken() };
  const url = library.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUriOf(context, client.organisationId),
    scope: 'openid email',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await library.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
    ...more,
  });
  return { url: url.href, checks };
}

function emailIn(claims: Record<string, unknown>): Pick<Proof, 'email' | 'isEmailVerified'> {
  // Microsoft Entra ID says it in a claim of its own, and some providers say it as text.
  const verdict = claims.email_verified ?? claims.xms_edov;
  return {
    email: (typeof claims.email === 'string' && normaliseEmail(claims.email)) || null,
    isEmailVerified: verdict === true || verdict === 'true',
  };
}

/** `query` is what the browser came back with. */
export async function completeFlow(
  context: Context,
  client: Client,
  checks: FlowChecks,
  query: string,
): Promise<Proof> {
  const configuration = await discover(context, client);
  const library = await loadLibrary();
  try {
    const callback = new URL(query, redirectUriOf(context, client.organisationId));
    const tokens = await library.authorizationCodeGrant(configuration, callback, {
      expectedState: checks.state,
      expectedNonce: checks.nonce,
      pkceCodeVerifier: checks.verifier,
    });
    const claims = tokens.claims() ?? { sub: '' };
    let said = emailIn(claims);
    if (!(said.email && said.isEmailVerified) && configuration.serverMetadata().userinfo_endpoint) {
      const asked = emailIn(await library.fetchUserInfo(configuration, tokens.access_token, claims.sub));
      if (asked.email) said = asked;
    }
    return proof.parse({ ...said, subject: claims.sub, provedAt: Date.now() });
  } catch (error) {
    throw explain(context, error, 'sso_answer_invalid');
  }
}
