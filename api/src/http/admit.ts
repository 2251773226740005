import type { Request } from 'express';
import { findActiveKey, noteUse } from '#core/access/api-keys.ts';
import { loadKeyHolder, type Member } from '#core/access/member.ts';
import { accountDisabled, Refusal, refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { MINUTE } from '#platform/time.ts';
import { keyRates } from '#shared/catalog/api-keys.ts';
import { type Access, isAllowed } from '#shared/catalog/permissions.ts';
import { type Endpoint, isOpenToKeys } from '#shared/contract/endpoint.ts';
import { rateLimit } from './rate-limit.ts';
import { apiKeyOf, memberOf } from './session.ts';

const keyLimits = new Map(keyRates.map((rate) => [rate, rateLimit(`api-keys.${rate}`, rate, MINUTE)]));

async function keyHolderOf(context: Context, request: Request, secret: string | undefined): Promise<Member> {
  const key = secret ? await findActiveKey(context.db, secret) : undefined;
  const member = key && (await loadKeyHolder(context.db, key, request.ip));
  if (!key || !member) throw refuse(401, 'invalid_key');
  await keyLimits.get(key.requestsPerMinute)?.spend(context, String(key.id));
  await noteUse(key, request.ip);
  return member;
}

async function refuseInMaintenance({ db }: Context): Promise<void> {
  if (await isSwitchedOn(db, 'maintenance')) throw refuse(503, 'maintenance');
}

function requireAccess(member: Member, access: Access): void {
  if (member.isDisabled) throw accountDisabled();
  if (member.mustSetUpTwoFactor && access !== 'account') throw refuse(403, 'two_factor_setup_required');
  if (!isAllowed(member, access)) throw refuse(403, 'permission_denied');
}

/** Who calls an endpoint of the contract, once they are found to be allowed. A public one has no caller. */
export async function admit(context: Context, request: Request, endpoint: Endpoint): Promise<Member | undefined> {
  const { access, isEssential } = endpoint;
  const secret = apiKeyOf(request);
  const member =
    access === 'public'
      ? undefined
      : await (secret ? keyHolderOf(context, request, secret) : memberOf(context, request));
  if (!isEssential && !member?.isOperator) await refuseInMaintenance(context);
  if (access === 'public') return undefined;
  if (!member) throw new Refusal(401, 'unauthenticated');
  if (member.apiKey && !isOpenToKeys(endpoint)) throw refuse(403, 'not_for_keys');
  requireAccess(member, access);
  return member;
}

/** The same for another protocol's route, which takes only a key and has its own way to carry it. */
export async function admitKey(
  context: Context,
  request: Request,
  secret: string | undefined,
  ...needs: Access[]
): Promise<Member> {
  const member = await keyHolderOf(context, request, secret);
  await refuseInMaintenance(context);
  for (const access of ['member' as const, ...needs]) requireAccess(member, access);
  return member;
}
