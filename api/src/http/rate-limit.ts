import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import { Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';

/** `key` is what is counted, such as a client's address. */
export interface RateLimit {
  /** Refuses past the limit. Resolves to the count so far, this one included. */
  spend(context: Context, key: string | undefined): Promise<number>;
  giveBack(context: Context, key: string | undefined): Promise<void>;
}

/** Who is asking, as far as RONDA_TRUST_PROXY lets a proxy say. One IPv6 customer has a whole /64. */
export function clientOf({ ip = '' }: Pick<Request, 'ip'>): string {
  // Some proxies add the client's port, which is new for each connection.
  const host = ip.replace(/^\[(.*)\](:\d+)?$/, '$1').replace(/^([\d.]+):\d+$/, '$1');
  if (!ipaddr.isValid(host)) return host;
  const address = ipaddr.process(host);
  return address.kind() === 'ipv4' ? address.toString() : address.toByteArray().slice(0, 8).join('.');
}

/** On MySQL all processes count together. `name` tells one limit's counts from another's. */
export function rateLimit(name: string, requests: number, perMilliseconds: number): RateLimit {
  return {
    async spend({ counters }, key = '') {
      const { total, remainsFor } = await counters.add(`${name} ${key}`, perMilliseconds);
      if (total > requests) throw new Refusal(429, 'rate_limited', { retryAfterSeconds: Math.ceil(remainsFor / 1000) });
      return total;
    },
    giveBack: ({ counters }, key = '') => counters.takeBack(`${name} ${key}`),
  };
}
