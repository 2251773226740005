import type { Database } from '#platform/db/database.ts';
import { findRow } from '#platform/db/direct.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { Permission, Role } from '#shared/catalog/permissions.ts';
import type { Session } from '#shared/contract/auth.ts';
import type { Actor } from '../audit/activity.ts';
import type { ApiKey } from './api-keys.ts';
import { type Organisation, organisations } from './organisations.ts';
import { hasTwoFactor, permissionsOf, type User, users } from './users.ts';

/** The person behind a request: signed in, or through one of their API keys. */
export interface Member extends Actor {
  user: User;
  organisation: Organisation;
  role: Role;
  isOperator: boolean;
  /** Deactivated, or in a suspended organisation. */
  isDisabled: boolean;
  mustSetUpTwoFactor: boolean;
  permissions: Permission[];
  /** Set for a key, whose answers must leave out data whose terms forbid passing it on. */
  apiKey?: ApiKey;
}

export async function loadMember(db: Database, userId: number, ip: string | undefined): Promise<Member | undefined> {
  const user = await findRow(db, users, { id: userId, organisationId: ANY_ORGANISATION });
  const organisation = user && (await findRow(db, organisations, { id: user.organisationId }));
  if (!user || !organisation) return undefined;
  const permissions = permissionsOf(user).filter((permission) => permission !== 'unmask' || organisation.mayUnmask);
  return {
    user,
    organisation,
    organisationId: organisation.id,
    role: user.role,
    isOperator: user.isOperator,
    isDisabled: user.state !== 'active' || organisation.isSuspended,
    mustSetUpTwoFactor: organisation.requireTwoFactor && !hasTwoFactor(user),
    permissions,
    ip,
  };
}

export async function loadKeyHolder(db: Database, apiKey: ApiKey, ip: string | undefined): Promise<Member | undefined> {
  const member = await loadMember(db, apiKey.userId, ip);
  if (!member) return undefined;
  const permissions = apiKey.scopes.filter((scope) => member.permissions.includes(scope));
  return { ...member, apiKey, permissions, isOperator: false };
}

export function describeSession({ user, organisation, permissions, mustSetUpTwoFactor }: Member): Session {
  const { id, name, email, role, locale, isOperator } = user;
  return {
    user: { id, name, email, role, locale, isOperator, permissions, mustSetUpTwoFactor },
    organisation: { id: organisation.id, name: organisation.name, timeZone: organisation.timeZone },
  };
}
