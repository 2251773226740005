import type { Request } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';

export interface RateLimit {
  /** Counts a request against its client's address, and refuses it past the limit. */
  spend(context: Context, request: Request): Promise<void>;
  giveBack(context: Context, request: Request): Promise<void>;
}

/** Counts are kept in this process's memory. */
export function rateLimit(requests: number, perMilliseconds: number): RateLimit {
  const limiters = new WeakMap<Context, RateLimiterMemory>();
  function limiterFor(context: Context): RateLimiterMemory {
    const limiter =
      limiters.get(context) ?? new RateLimiterMemory({ points: requests, duration: perMilliseconds / 1000 });
    limiters.set(context, limiter);
    return limiter;
  }
  return {
    async spend(context, request) {
      const { consumedPoints, msBeforeNext } = await limiterFor(context).penalty(request.ip ?? '');
      if (consumedPoints > requests)
        throw new Refusal(429, 'rate_limited', { retryAfterSeconds: Math.ceil(msBeforeNext / 1000) });
    },
    async giveBack(context, request) {
      await limiterFor(context).reward(request.ip ?? '');
    },
  };
}
