import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/sha';
import { TOTP } from 'otpauth';
import { createClient } from '#shared/client/client.ts';
import { getBotCheck, getCsrfToken, signIn } from '#shared/contract/auth.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { PASSWORD } from './sandbox.ts';

export const clientWith = (origin, headers) => createClient({ origin, headers: () => headers });

/** The headers of a visitor who has not signed in: a cookie, and the CSRF token tied to it. */
export async function visitorHeaders(origin) {
  const response = await fetch(origin + API_PREFIX + getCsrfToken.path);
  return {
    cookie: response.headers.getSetCookie()[0].split(';')[0],
    'x-csrf-token': (await response.json()).csrfToken,
  };
}

/** Signs in as a script would, and returns the typed client with the bearer token. */
export async function signedIn(origin, email, password = PASSWORD) {
  const { token } = await clientWith(origin, await visitorHeaders(origin))(signIn, { email, password });
  return Object.assign(clientWith(origin, { authorization: `Bearer ${token}` }), { token });
}

/** The status and body of a call that must fail. */
export function failureOf(call) {
  return call.then(
    (answer) => Promise.reject(new Error(`expected a failure, but got ${JSON.stringify(answer)}`)),
    (error) => (error.status ? { status: error.status, ...error.data } : Promise.reject(error)),
  );
}

/** Solves the bot check as any ALTCHA client would. */
export async function solveBotCheck(origin) {
  const { challenge } = await clientWith(origin, {})(getBotCheck, {});
  return btoa(JSON.stringify({ challenge, solution: await solveChallenge({ challenge, deriveKey }) }));
}

/** Calls as someone who is not signed in, passing the bot check where the form has one. */
export async function asVisitor(origin, endpoint, input) {
  const botCheck = 'botCheck' in endpoint.input.shape ? await solveBotCheck(origin) : undefined;
  return clientWith(origin, await visitorHeaders(origin))(endpoint, { botCheck, ...input });
}

/** What an authenticator app shows, some 30-second periods from now. */
export const authenticatorCode = (key, periods = 0) =>
  new TOTP({ secret: key }).generate({ timestamp: Date.now() + periods * 30_000 });
