import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import { RateLimiterMemory } from 'rate-limiter-flexible';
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

/** Counts are kept in this process's memory. `name` tells one limit's counts from another's. */
export function rateLimit(name: string, requests: number, perMilliseconds: number): RateLimit {
  const limiters = new WeakMap<Context, RateLimiterMemory>();
  function limiterFor(context: Context): RateLimiterMemory {
    const limiter =
      limiters.get(context) ??
      new RateLimiterMemory({ keyPrefix: name, points: requests, duration: perMilliseconds / 1000 });
    limiters.set(context, limiter);
    return limiter;
  }
  return {
    async spend(context, key = '') {
      const { consumedPoints, msBeforeNext } = await limiterFor(context).penalty(key);
      if (consumedPoints > requests)
        throw new Refusal(429, 'rate_limited', { retryAfterSeconds: Math.ceil(msBeforeNext / 1000) });
      return consumedPoints;
    },
    async giveBack(context, key = '') {
      await limiterFor(context).reward(key);
    },
  };
}
