import { Op } from 'sequelize';
import type { z } from 'zod';
import { mailUser } from '#core/access/account-mail.ts';
import type { Member } from '#core/access/member.ts';
import { cancelLinks } from '#core/access/one-time-secrets.ts';
import { endSignIns } from '#core/access/sign-ins.ts';
import { blockedUntil, hasTwoFactor, notificationsOf, permissionsOf, type User, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { findings } from '#core/findings/findings.ts';
import { newestFirst } from '#core/paging.ts';
import { occupancyOf, requireRoom } from '#core/quota/limits.ts';
import { refuse } from '#core/refusal.ts';
import { confirmPassword } from '#http/confirm-password.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { deleteMembers, listMembers, setTeamPolicy, transferOwnership, updateMember } from '#shared/contract/team.ts';
import { changeTeam, findManaged, requireHolds, requireManagesRole } from './authority.ts';
import { loadHoldings, releaseFindings } from './holdings.ts';
import { invitationRoutes } from './invitations.ts';

const FOLLOWS_ROLE = { permissions: null, notifications: null };

function present(user: User): z.input<typeof updateMember.output> {
  const until = user.state === 'active' ? blockedUntil(user) : null;
  return {
    ...user.get(),
    state: until ? 'blocked' : user.state,
    blockedUntil: until,
    permissions: permissionsOf(user),
    notifications: notificationsOf(user),
    hasTwoFactor: hasTwoFactor(user),
  };
}

async function changeRights(
  db: Database,
  manager: Member,
  user: User,
  { role, permissions, notifications }: z.output<typeof updateMember.input>,
): Promise<void> {
  const before = permissionsOf(user);
  if (role && role !== user.role) {
    requireManagesRole(manager, role);
    user.set({ role, ...FOLLOWS_ROLE });
  }
  // A choice that equals the role's preset is not stored, so that the member keeps following the role.
  const differs = (chosen: string[], current: string[]): boolean =>
    new Set(chosen).symmetricDifference(new Set(current)).size > 0;
  if (permissions && differs(permissions, permissionsOf(user))) user.permissions = [...new Set(permissions)];
  if (notifications && differs(notifications, notificationsOf(user))) user.notifications = [...new Set(notifications)];
  requireHolds(
    manager,
    permissionsOf(user).filter((permission) => !before.includes(permission)),
  );
  if (!user.changed()) return;
  await user.save();
  await recordActivity(db, manager, 'memberUpdated', {
    email: user.email,
    role: user.role,
    permissions: permissionsOf(user).join(', '),
  });
}

async function setActive(db: Database, manager: Member, user: User, isActive: boolean): Promise<void> {
  if (user.state === 'invited') throw refuse(409, 'not_joined');
  if ((user.state === 'active') === isActive) return;
  if (user.isOperator) throw refuse(409, 'operator_protected');
  if (isActive) await requireRoom(db, user.organisationId, 'members', 1);
  await user.update({ state: isActive ? 'active' : 'deactivated' });
  if (!isActive) await releaseFindings(db, manager, user);
  await endSignIns(db, [user.id]);
  await cancelLinks(db, user.id);
  await recordActivity(db, manager, isActive ? 'memberReactivated' : 'memberDeactivated', { email: user.email });
}

export const teamFeature: Feature = {
  routes: [
    ...invitationRoutes,

    route(listMembers, async ({ context: { db }, input, member: { organisationId, organisation } }) => {
      const matches = input.query ? [db.anyContains(['name', 'email'], input.query)] : [];
      const page = await newestFirst(users(db), { organisationId, [Op.and]: matches }, input);
      const holdingsOf = await loadHoldings(db, organisationId);
      return {
        ...page,
        items: page.items.map((user) => ({ ...present(user), ...holdingsOf(user) })),
        seats: await occupancyOf(db, organisationId, 'members'),
        requireTwoFactor: organisation.requireTwoFactor,
      };
    }),

    route(updateMember, ({ context: { db }, input, member }) =>
      changeTeam(db, member, async (manager) => {
        const user = await findManaged(db, manager, input.id);
        await changeRights(db, manager, user, input);
        if (input.isActive !== undefined) await setActive(db, manager, user, input.isActive);
        return present(user);
      }),
    ),

    route(deleteMembers, ({ context: { db }, input, member }) =>
      changeTeam(db, member, async (manager) => {
        for (const id of new Set(input.ids)) {
          const user = await findManaged(db, manager, id);
          if (user.isOperator) throw refuse(409, 'operator_protected');
          await releaseFindings(db, manager, user);
          await findings(db).update(
            { assigneeId: null },
            { where: { organisationId: user.organisationId, assigneeId: id } },
          );
          await user.destroy();
          await recordActivity(db, manager, 'memberDeleted', { email: user.email });
        }
        await endSignIns(db, input.ids);
        return DONE;
      }),
    ),

    route(transferOwnership, async ({ context, input, member }) => {
      const { db } = context;
      await confirmPassword(context, member, input.currentPassword);
      return changeTeam(db, member, async (manager) => {
        if (manager.role !== 'owner') throw refuse(403, 'permission_denied');
        const heir = await findManaged(db, manager, input.id);
        if (heir.state !== 'active') throw refuse(409, 'not_joined');
        await manager.user.update({ role: input.roleAfterwards, ...FOLLOWS_ROLE });
        await heir.update({ role: 'owner', ...FOLLOWS_ROLE });
        await recordActivity(db, manager, 'ownershipTransferred', { email: heir.email, role: input.roleAfterwards });
        await mailUser(context, heir, 'ownership', '/dashboard/users', { email: manager.user.email });
        return DONE;
      });
    }),

    route(setTeamPolicy, async ({ context: { db }, input: { requireTwoFactor }, member }) => {
      await member.organisation.update({ requireTwoFactor });
      await recordActivity(db, member, requireTwoFactor ? 'twoFactorRequired' : 'twoFactorOptional');
      return DONE;
    }),
  ],
};
