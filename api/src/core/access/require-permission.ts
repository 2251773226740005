import type { Permission } from '#shared/catalog/permissions.ts';
import { refuse } from '../refusal.ts';
import type { Member } from './member.ts';

/** For a route that needs more than its `access`. An export also needs the permission to read what it holds. */
export function requirePermission({ permissions }: Member, permission: Permission): void {
  if (!permissions.includes(permission)) throw refuse(403, 'permission_denied');
}
