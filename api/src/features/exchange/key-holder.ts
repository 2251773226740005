import type { Request } from 'express';
import type { Member } from '#core/access/member.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { Refusal } from '#core/refusal.ts';
import { admitKey } from '#http/admit.ts';
import { rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { DAY } from '#platform/time.ts';
import type { Access } from '#shared/catalog/permissions.ts';

const readsToday = rateLimit('exchange.reads', 1_000_000_000, DAY);

/** As a bearer token, as the password of Basic, or alone in the header, as MISP sends it. */
function secretOf(request: Request): string | undefined {
  const [scheme = '', credentials] = (request.get('authorization') ?? '').trim().split(/\s+/);
  if (credentials === undefined) return scheme;
  if (/^bearer$/i.test(scheme)) return credentials;
  return /^basic$/i.test(scheme) ? Buffer.from(credentials, 'base64').toString().split(':').at(-1) : undefined;
}

export async function keyHolder(context: Context, request: Request, ...needs: Access[]): Promise<Member> {
  try {
    return await admitKey(context, request, secretOf(request), ...needs);
  } catch (error) {
    // Some firewalls send their password only when challenged.
    if (error instanceof Refusal && error.status === 401)
      request.res?.set('WWW-Authenticate', ['Basic realm="Ronda"', 'Bearer realm="Ronda"']);
    throw error;
  }
}

/** Once a day for each key and feed, because a tool that polls would bury the rest of the log. */
export async function logRead(context: Context, member: Member, feed: string): Promise<void> {
  if ((await readsToday.spend(context, `${member.apiKey?.id} ${feed}`)) === 1)
    await recordActivity(context.db, member, 'exchangeRead', { address: feed });
}
