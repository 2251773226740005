// An attempt lives in an encrypted cookie. That ties it to one browser, lets any node finish it, and stores
// nothing for a stranger.
import type { CookieOptions, Request } from 'express';
import { z } from 'zod';
import type { Context } from '#platform/context.ts';
import { MINUTE } from '#platform/time.ts';
import { signOnProblems } from '#shared/catalog/single-sign-on.ts';
import { flowChecks, proof } from './openid.ts';

const LIFETIME = 10 * MINUTE;

const attempt = z.object({
  organisationId: z.number(),
  /** Of the provider's settings. */
  version: z.string(),
  /** The owner who is only testing. */
  testerId: z.number().optional(),
  step: z.discriminatedUnion('name', [
    z.object({ name: z.literal('at-provider'), checks: flowChecks, returnTo: z.string() }),
    z.object({ name: z.literal('proved'), proof }),
    z.object({ name: z.literal('failed'), problem: z.enum(signOnProblems) }),
  ]),
});
export type Attempt = z.infer<typeof attempt>;

const sealedAttempt = z.object({ signOnAttempt: attempt, expiresAt: z.number() });

function cookieOf({ settings }: Context): { name: string; options: CookieOptions } {
  const secure = settings.publicUrl.startsWith('https:');
  // With the prefix, a neighbouring subdomain cannot plant an attempt of its own.
  return { name: `${secure ? '__Host-' : ''}ronda_sign_on`, options: { httpOnly: true, sameSite: 'lax', secure } };
}

export function keepAttempt(context: Context, request: Request, signOnAttempt: Attempt): void {
  const { name, options } = cookieOf(context);
  const sealed = context.vault.seal(JSON.stringify({ signOnAttempt, expiresAt: Date.now() + LIFETIME }));
  request.res?.cookie(name, sealed.toString('base64url'), { ...options, maxAge: LIFETIME });
}

export function attemptOf(context: Context, request: Request): Attempt | undefined {
  const start = `${cookieOf(context).name}=`;
  const cookie = request.headers.cookie?.split(/;\s*/).find((each) => each.startsWith(start)) ?? '';
  try {
    const opened = context.vault.open(Buffer.from(cookie.slice(start.length), 'base64url'));
    const { signOnAttempt, expiresAt } = sealedAttempt.parse(JSON.parse(opened));
    return expiresAt > Date.now() ? signOnAttempt : undefined;
  } catch {
    return undefined;
  }
}

export function forgetAttempt(context: Context, request: Request): void {
  const { name, options } = cookieOf(context);
  request.res?.clearCookie(name, options);
}
