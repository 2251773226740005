import { rm } from 'node:fs/promises';
import { mailLink } from '#core/access/account-mail.ts';
import { createUser, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { requireRoom } from '#core/quota/limits.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import { HOUR } from '#platform/time.ts';
import { rolePresets, rolesManagedBy } from '#shared/catalog/permissions.ts';
import { getMemberTemplate, inviteMembers, previewMemberImport, resendInvitation } from '#shared/contract/team.ts';
import { changeTeam, findManaged, requireHolds, requireManagesRole } from './authority.ts';
import { readMemberFile, templateRows } from './import-file.ts';

const resendsByUser = rateLimit(3, HOUR);

export const invitationRoutes: Route[] = [
  route(inviteMembers, ({ context, input, member }) =>
    changeTeam(context.db, member, async (manager) => {
      const [{ db }, { organisationId, organisation }] = [context, manager];
      const invitees = new Map(input.users.map((invitee) => [invitee.email, invitee]));
      for (const { role } of invitees.values()) {
        requireManagesRole(manager, role);
        requireHolds(manager, rolePresets[role]);
      }
      const taken = await users(db).findAll({
        where: { email: [...invitees.keys()], organisationId: ANY_ORGANISATION },
        limit: 10,
      });
      if (taken.length > 0) {
        const emails = taken.map((user) => user.email).join(', ');
        throw invalidField('users', invitees.size === 1 ? 'validation.userRegistered' : 'validation.usersRegistered', {
          emails,
        });
      }
      await requireRoom(db, organisationId, 'members', invitees.size);
      for (const { email, name, role } of invitees.values()) {
        const user = await createUser(db, {
          organisationId,
          email,
          name,
          role,
          passwordHash: null,
          locale: manager.user.locale,
        });
        await mailLink(context, user, 'invitation', organisation.name);
        await recordActivity(db, manager, 'memberInvited', { email, role });
      }
      return { invited: invitees.size };
    }),
  ),

  route(resendInvitation, ({ context, input, member }) =>
    changeTeam(context.db, member, async (manager) => {
      const user = await findManaged(context.db, manager, input.id);
      if (user.state !== 'invited') throw refuse(409, 'already_joined');
      await resendsByUser.spend(context, String(user.id));
      await mailLink(context, user, 'invitation', manager.organisation.name);
      await recordActivity(context.db, manager, 'invitationResent', { email: user.email });
      return DONE;
    }),
  ),

  route(previewMemberImport, ({ context, member, request, locale }) => {
    const { path } = request.file as Express.Multer.File;
    return readMemberFile(context.db, path, rolesManagedBy(member.role), locale).finally(() =>
      rm(path, { force: true }),
    );
  }),

  route(getMemberTemplate, async ({ input: { format }, locale }) => ({
    name: `ronda-team.${format}`,
    ...(await writeSpreadsheet(format, templateRows(locale))),
  })),
];
