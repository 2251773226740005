import { rm } from 'node:fs/promises';
import { mailLink } from '#core/access/account-mail.ts';
import { createUser, registeredAmong, type User } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { requireRoom } from '#core/quota/limits.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { rolePresets, rolesManagedBy } from '#shared/catalog/permissions.ts';
import { getMemberTemplate, inviteMembers, previewMemberImport, resendInvitation } from '#shared/contract/team.ts';
import { changeTeam, findManaged, requireHolds, requireManagesRole } from './authority.ts';
import { readMemberFile, templateRows } from './import-file.ts';

const mailsByAddress = rateLimit('team.mails-by-address', 5, HOUR);
const mailsByOrganisation = rateLimit('team.mails-by-organisation', 2000, DAY);
/** Both tell which addresses are registered, so neither may be used to go through a long list. */
const lookUpsByOrganisation = rateLimit('team.look-ups-by-organisation', 60, HOUR);

async function mailInvitation(context: Context, user: User, organisationName: string): Promise<void> {
  await mailsByAddress.spend(context, `${user.organisationId} ${user.email}`);
  await mailsByOrganisation.spend(context, String(user.organisationId));
  await mailLink(context, user, 'invitation', organisationName);
}

export const invitationRoutes: Route[] = [
  route(inviteMembers, ({ context, input, member }) =>
    changeTeam(context.db, member, async (manager) => {
      const [{ db }, { organisationId, organisation }] = [context, manager];
      const invitees = new Map(input.users.map((invitee) => [invitee.email, invitee]));
      for (const { role } of invitees.values()) {
        requireManagesRole(manager, role);
        requireHolds(manager, rolePresets[role]);
      }
      await lookUpsByOrganisation.spend(context, String(organisationId));
      const taken = await registeredAmong(db, [...invitees.keys()]);
      if (taken.length > 0) {
        const emails = taken.slice(0, 10).join(', ');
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
        await mailInvitation(context, user, organisation.name);
        await recordActivity(db, manager, 'memberInvited', { email, role });
      }
      return { invited: invitees.size };
    }),
  ),

  route(resendInvitation, ({ context, input, member }) =>
    changeTeam(context.db, member, async (manager) => {
      const user = await findManaged(context.db, manager, input.id);
      if (user.state !== 'invited') throw refuse(409, 'already_joined');
      await mailInvitation(context, user, manager.organisation.name);
      await recordActivity(context.db, manager, 'invitationResent', { email: user.email });
      return DONE;
    }),
  ),

  route(previewMemberImport, async ({ context, member, request, locale }) => {
    await lookUpsByOrganisation.spend(context, String(member.organisationId));
    const { path } = request.file as Express.Multer.File;
    return readMemberFile(context.db, path, rolesManagedBy(member.role), locale).finally(() =>
      rm(path, { force: true }),
    );
  }),

  route(getMemberTemplate, async ({ input: { format }, locale }) =>
    spreadsheetFile('ronda-team', format, templateRows(locale)),
  ),
];
