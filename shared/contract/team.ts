import * as z from 'zod';
import { assignableRoles, permissions, roles } from '../catalog/permissions.ts';
import { notificationChoices } from './account.ts';
import { endpoint } from './endpoint.ts';
import {
  currentPassword,
  done,
  email,
  fileDownload,
  id,
  listOf,
  nothing,
  paging,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';

export const MAX_INVITED_AT_ONCE = 500;
export const accountStates = ['active', 'blocked', 'deactivated', 'invited'] as const;

const role = z.enum(assignableRoles);
const permissionChoices = z.array(z.enum(permissions)).max(100);

const teamMember = z.object({
  id: z.number(),
  name: z.string(),
  email: z.string(),
  role: z.enum(roles),
  state: z.enum(accountStates),
  permissions: permissionChoices,
  notifications: notificationChoices,
  hasTwoFactor: z.boolean(),
  isOperator: z.boolean(),
  blockedUntil: timestamp.nullable(),
});
export type TeamMember = z.infer<typeof teamMember>;

/** With what would be left behind if they went. */
const listedMember = teamMember.extend({ openFindings: z.number(), activeKeys: z.number() });
export type ListedMember = z.infer<typeof listedMember>;

export const invitee = z.object({ email, name: z.string().trim().max(200).default(''), role: role.default('viewer') });
export type Invitee = z.infer<typeof invitee>;

export const listMembers = endpoint({
  summary: "The organisation's members, newest first",
  method: 'GET',
  path: '/team',
  access: 'team.manage',
  input: z.object({ ...paging, query: z.string().trim().max(200).optional() }),
  output: listOf(listedMember).extend({
    seats: z.object({ used: z.number(), limit: z.number().nullable() }),
    requireTwoFactor: z.boolean(),
  }),
});

export const inviteMembers = endpoint({
  summary: 'Invite people by mail: all of them, or none',
  method: 'POST',
  path: '/team/invitations',
  access: 'team.manage',
  input: z.object({ users: z.array(invitee).min(1, 'validation.usersEmpty').max(MAX_INVITED_AT_ONCE) }),
  output: z.object({ invited: z.number() }),
});

export const previewMemberImport = endpoint({
  summary: 'Read a file of people to invite. Nothing is stored',
  method: 'POST',
  path: '/team/import-preview',
  access: 'team.manage',
  upload: { maxMegabytes: 5, extensions: ['csv', 'xls', 'xlsx'] },
  input: nothing,
  output: z.object({
    rows: z.array(z.object({ row: z.number(), name: z.string(), email: z.string(), role })),
    errors: z.array(z.object({ row: z.number(), column: z.string(), message: z.string() })),
  }),
});

export const getMemberTemplate = endpoint({
  summary: 'A file to fill in for an import',
  method: 'GET',
  path: '/team/import-template',
  access: 'team.manage',
  input: z.object({ format: spreadsheetFormat.default('xlsx') }),
  output: fileDownload,
});

export const resendInvitation = endpoint({
  summary: 'Mail a new invitation, which replaces the last',
  method: 'POST',
  path: '/team/{id}/resend',
  access: 'team.manage',
  input: z.object({ id }),
  output: done,
});

export const updateMember = endpoint({
  summary: 'Change a member. A new role brings its own permissions and notifications, unless they are given too',
  method: 'PATCH',
  path: '/team/{id}',
  access: 'team.manage',
  input: z.object({
    id,
    role: role.optional(),
    permissions: permissionChoices.optional(),
    notifications: notificationChoices.optional(),
    isActive: z.boolean().optional(),
  }),
  output: teamMember,
});

export const deleteMembers = endpoint({
  summary: 'Delete members, or cancel their invitations: all of them, or none',
  method: 'POST',
  path: '/team/delete',
  access: 'team.manage',
  input: z.object({ ids: z.array(id).min(1, 'validation.atLeastOne').max(MAX_INVITED_AT_ONCE) }),
  output: done,
});

export const transferOwnership = endpoint({
  summary: 'Make an active member the owner, and take another role. It cannot be undone',
  method: 'POST',
  path: '/team/{id}/ownership',
  access: 'owner',
  input: z.object({ id, roleAfterwards: role, currentPassword }),
  output: done,
});

export const setTeamPolicy = endpoint({
  summary: 'Require two-factor of every member, or stop requiring it',
  method: 'POST',
  path: '/team/policy',
  access: 'team.manage',
  input: z.object({ requireTwoFactor: z.boolean() }),
  output: done,
});
