// A real OpenID Connect provider on loopback, and a browser without a screen to walk through it.
import { generateKeyPairSync } from 'node:crypto';
import { Provider } from 'oidc-provider';
import { CallError } from '#shared/client/client.ts';
import { getCsrfToken } from '#shared/contract/auth.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { startHttp } from './servers.ts';

export const CLIENT = { clientId: 'ronda', clientSecret: 'rahasia-klien+uji/1' };

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
const signingKey = newKey().privateKey.export({ format: 'jwk' });
export const strangeKeys = () => ({ keys: [{ ...newKey().publicKey.export({ format: 'jwk' }), kid: 'uji' }] });

const LOGIN_FORM =
  '<!doctype html><title>Provider</title><form><input name="subject"><button>Enter</button></form><a href="?deny=1">Deny</a>';

/** `accounts` holds each subject's claims, and `answers` what a path gives in place of the provider. Both may change. */
export async function startProvider(redirectUris, accounts = {}, options = {}) {
  const answers = {};
  const server = await startHttp((request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    if (answers[pathname])
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answers[pathname]));
    if (!pathname.startsWith('/interaction/')) return handle(request, response);
    return interact(request, response, searchParams);
  });
  const provider = new Provider(server.url, {
    clients: [{ client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris: redirectUris }],
    jwks: { keys: [{ ...signingKey, kid: 'uji' }] },
    cookies: { keys: ['kunci-uji'] },
    claims: { email: ['email', 'email_verified', 'xms_edov'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    ...options,
  });
  const handle = provider.callback();

  async function interact(request, response, query) {
    if (query.has('deny')) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = query.get('subject');
    if (!accountId) return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_FORM);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid email');
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }

  return { ...server, accounts, answers };
}

export function browserAt(origin) {
  const cookies = new Map();
  const cookie = () => [...cookies].map((pair) => pair.join('=')).join('; ');
  let csrfToken = '';

  function keepCookies(response) {
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  }

  /** One hop. Resolves to where it leads. */
  async function open(url) {
    const response = keepCookies(await fetch(url, { redirect: 'manual', headers: { cookie: cookie() } }));
    await response.arrayBuffer();
    if (!response.headers.has('location')) throw new Error(`${url} answered ${response.status}`);
    return new URL(response.headers.get('location'), url).href;
  }

  // The typed client hides an answer's cookies.
  async function send({ method, path }, input) {
    const response = await fetch(origin + API_PREFIX + path, {
      method,
      headers: { cookie: cookie(), 'x-csrf-token': csrfToken, 'content-type': 'application/json' },
      body: method === 'GET' ? undefined : JSON.stringify(input),
    });
    const body = await keepCookies(response).json();
    if (!response.ok) throw new CallError(response.status, body);
    return body;
  }

  return {
    cookies,
    open,
    async call(endpoint, input = {}) {
      if (endpoint.method !== 'GET') ({ csrfToken } = await send(getCsrfToken, {}));
      return send(endpoint, input);
    },
    /** Signs in at the provider, or with no subject refuses. Resolves to the address on Ronda that it is sent back to. */
    async passThrough(url, subject) {
      for (const name of cookies.keys()) if (!name.includes('ronda')) cookies.delete(name);
      const form = await open(url);
      return open(await open(`${form}?${new URLSearchParams(subject ? { subject } : { deny: '1' })}`));
    },
  };
}
