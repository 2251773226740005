import { loadMember, type Member } from '#core/access/member.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { permissionsOf, type User, users } from '#core/access/users.ts';
import { notFound, refuse } from '#core/refusal.ts';
import type { Database } from '#platform/db/database.ts';
import { type Permission, type Role, rolesManagedBy } from '#shared/catalog/permissions.ts';

/** Runs a change to the team in its turn, with the manager as they are by then: they may just have lost the right. */
export function changeTeam<Result>(
  db: Database,
  member: Member,
  work: (manager: Member) => Promise<Result>,
): Promise<Result> {
  return withOrganisationLocked(db, member.organisationId, async () => {
    const manager = await loadMember(db, member.user.id, member.ip);
    if (!manager?.permissions.includes('team.manage') || manager.isDisabled) throw refuse(403, 'permission_denied');
    return work(manager);
  });
}

export function requireManagesRole(manager: Member, role: Role): void {
  if (!rolesManagedBy(manager.role).some((managed) => managed === role)) throw refuse(403, 'permission_denied');
}

/** Nobody hands out what they do not have. */
export function requireHolds(manager: Member, granted: readonly Permission[]): void {
  const held = permissionsOf(manager.user);
  if (!granted.every((permission) => held.includes(permission))) throw refuse(403, 'permission_denied');
}

/** Never the manager, and never the owner. */
export async function findManaged(db: Database, manager: Member, id: number): Promise<User> {
  const user = await users(db).findOne({
    where: { id, organisationId: manager.organisationId },
    rejectOnEmpty: notFound(),
  });
  if (user.id === manager.user.id) throw refuse(403, 'permission_denied');
  requireManagesRole(manager, user.role);
  return user;
}
