import { buffer } from 'node:stream/consumers';
import ipaddr from 'ipaddr.js';
import type { CustomFetch } from 'openid-client';
import type { Context } from '#platform/context.ts';
import { isLoopback, RefusedError } from '#platform/net/address-guard.ts';
import { failed } from './problems.ts';

const MAX_ANSWER = 2 ** 20;

/** Plain HTTP only where it never leaves the machine. */
export function isSafeInTransit({ protocol, hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  const isLocal = ipaddr.isValid(host) ? isLoopback(host) : host === 'localhost';
  return protocol === 'https:' || (protocol === 'http:' && isLocal);
}

function check(url: URL): void {
  if (!isSafeInTransit(url)) throw new RefusedError(`${url.host} was to be asked without HTTPS`);
}

/** An owner names the provider, and the provider names its endpoints, so every request passes the address guard. */
export function guardedFetch({ http, log }: Context): CustomFetch {
  return async (url, { headers, body, signal }) => {
    const options = { headers, body: body?.toString(), signal, maxBytes: MAX_ANSWER, check };
    try {
      return await http.request(url, options, async (answer) => {
        const type = { 'content-type': answer.header('content-type') ?? '' };
        return new Response(await buffer(answer.body), { status: answer.status, headers: type });
      });
    } catch (error) {
      // The cause can name an inside address, so only the operator reads it.
      log.warn({ error }, 'a sign-in provider was not reached');
      throw failed(error instanceof RefusedError ? 'sso_address_refused' : 'sso_unreachable');
    }
  };
}
