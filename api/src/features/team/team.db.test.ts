import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { oneTimeSecrets } from '#core/access/one-time-secrets.ts';
import { activity } from '#core/audit/activity.ts';
import { plans } from '#core/quota/subscription.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import { exportActivity, listActivity } from '#shared/contract/activity.ts';
import { acceptInvitation, checkInvitation, getSession } from '#shared/contract/auth.ts';
import {
  deleteMembers,
  getMemberTemplate,
  inviteMembers,
  listMembers,
  previewMemberImport,
  resendInvitation,
  transferOwnership,
  updateMember,
} from '#shared/contract/team.ts';
import { failureOf, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';

async function startTeam() {
  const ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu');
  const team = { owner };
  for (const role of ['admin', 'editor', 'viewer']) team[role] = await ronda.addMember(owner, role);
  return { ...ronda, ...team, members: async () => (await team.admin.call(listMembers, { limit: 100 })).items };
}
const invite = ({ call }, ...emails) => call(inviteMembers, { users: emails.map((email) => ({ email })) });

test('an invitation works once, is replaced by a resend, and dies when it is cancelled', async () => {
  await using ronda = await startTeam();
  await invite(ronda.admin, 'A@satu.test', 'a@satu.test', 'b@satu.test');
  const [b, a] = await ronda.members();
  expect(a).toMatchObject({ email: 'a@satu.test', state: 'invited', role: 'viewer' });
  expect(await failureOf(signedIn(ronda.origin, a.email))).toMatchObject({ code: 'wrong_credentials' });
  const dead = [await ronda.tokenMailedTo(a.email), await ronda.tokenMailedTo(b.email)];
  await ronda.admin.call(resendInvitation, { id: a.id });
  await ronda.admin.call(deleteMembers, { ids: [b.id] });
  const token = await ronda.tokenMailedTo(a.email);
  expect(await ronda.visit(checkInvitation, { token })).toMatchObject({ email: a.email, organisation: 'Satu' });
  await ronda.visit(acceptInvitation, { token, name: 'Anggota', password: PASSWORD });
  for (const each of [...dead, token])
    expect(await failureOf(ronda.visit(checkInvitation, { token: each }))).toMatchObject({ code: 'link_invalid' });
  expect((await (await signedIn(ronda.origin, a.email))(getSession, {})).user).toMatchObject({
    name: 'Anggota',
    role: 'viewer',
  });
});

test('an invitation that has run out frees its address, and one mailbox cannot be flooded', async () => {
  await using ronda = await startTeam();
  const other = await ronda.addOrganisation('Dua');
  await invite(ronda.admin, 'a@dua.test');
  expect(await failureOf(invite(other, 'a@dua.test'))).toMatchObject({ status: 422 });
  await oneTimeSecrets(ronda.context.db).update({ expiresAt: 1 }, { where: { purpose: 'invitation' } });
  for (let n = 0; n < 5; n++) {
    await invite(other, 'a@dua.test');
    await other.call(deleteMembers, { ids: [(await other.call(listMembers, {})).items[0].id] });
  }
  expect(await failureOf(invite(other, 'a@dua.test'))).toMatchObject({ status: 429 });
});

test('an empty list and registered addresses get their messages, and nobody is invited', async () => {
  await using ronda = await startTeam();
  const messageFor = async (...emails) => (await failureOf(invite(ronda.owner, ...emails))).errors.users[0];
  expect(await messageFor()).toBe('user cannot be empty');
  expect(await messageFor(ronda.viewer.user.email)).toBe(
    'This user is already registered. Please try inviting a different user.',
  );
  expect(await messageFor('baru@satu.test', ronda.viewer.user.email)).toMatch(/^Some users is already registered/);
  expect([(await ronda.members()).length, await ronda.outbox()]).toEqual([4, []]);
});

test("the plan's limit holds for invitations made at once, and for a reactivation", async () => {
  await using ronda = await startTeam();
  await plans(ronda.context.db).update({ limits: { members: 6 } }, { where: { isDefault: true } });
  const id = ronda.viewer.user.id;
  await ronda.owner.call(updateMember, { id, isActive: false });
  const outcomes = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      invite(n % 2 ? ronda.owner : ronda.admin, `u${n}@satu.test`).then(
        () => 'ok',
        (error) => error.message,
      ),
    ),
  );
  expect(outcomes.sort()).toEqual([...Array(17).fill('The team member has reached the limit.'), 'ok', 'ok', 'ok']);
  expect(await failureOf(ronda.owner.call(updateMember, { id, isActive: true }))).toMatchObject({
    code: 'limit_members',
  });
});

test('only the owner manages admins, and nobody raises themselves or grants what they lack', async () => {
  await using ronda = await startTeam();
  const { owner, admin, editor, viewer } = ronda;
  await owner.call(updateMember, { id: editor.user.id, permissions: ['search', 'findings.view', 'team.manage'] });
  const refused = [
    [admin, updateMember, { id: owner.user.id, isActive: false }],
    [admin, updateMember, { id: viewer.user.id, role: 'admin' }],
    [admin, inviteMembers, { users: [{ email: 'x@satu.test', role: 'admin' }] }],
    [admin, deleteMembers, { ids: [viewer.user.id, owner.user.id] }],
    [owner, deleteMembers, { ids: [owner.user.id] }],
    [editor, updateMember, { id: admin.user.id, role: 'viewer' }],
    [editor, updateMember, { id: editor.user.id, permissions: ['unmask'] }],
    [editor, updateMember, { id: viewer.user.id, permissions: ['unmask'] }],
    [editor, inviteMembers, { users: [{ email: 'x@satu.test', role: 'editor' }] }],
  ];
  const before = await ronda.members();
  for (const [{ call }, endpoint, input] of refused)
    expect(await failureOf(call(endpoint, input)), JSON.stringify(input)).toMatchObject({ status: 403 });
  expect(await ronda.members()).toEqual(before);
  expect((await admin.call(updateMember, { id: editor.user.id, role: 'viewer' })).permissions).toEqual([
    'search',
    'findings.view',
  ]);
  expect(await failureOf(editor.call(listMembers, {}))).toMatchObject({ status: 403 });
});

test('deactivation and deletion end sign-ins at once, and reactivation does not bring them back', async () => {
  await using ronda = await startTeam();
  const { owner, editor, viewer } = ronda;
  await owner.call(updateMember, { id: editor.user.id, isActive: false });
  expect(await failureOf(signedIn(ronda.origin, editor.user.email))).toMatchObject({ status: 400, code: 0 });
  await owner.call(updateMember, { id: editor.user.id, isActive: true });
  await owner.call(deleteMembers, { ids: [viewer.user.id] });
  for (const { call } of [editor, viewer]) expect(await failureOf(call(getSession, {}))).toMatchObject({ status: 401 });
  expect((await owner.call(listActivity, { actor: 'VIEWER@' })).items).toMatchObject([{ action: 'signedIn' }]);
});

test('transfers and deletions at the same moment leave exactly one owner', async () => {
  await using ronda = await startTeam();
  const { owner, admin, editor, viewer } = ronda;
  const transfer = ({ user }, currentPassword = PASSWORD) =>
    owner.call(transferOwnership, { id: user.id, roleAfterwards: 'editor', currentPassword });
  expect(await failureOf(transfer(admin, 'salah'))).toMatchObject({ status: 422 });
  const outcomes = await Promise.allSettled([
    ...[admin, editor, viewer].map((heir) => transfer(heir)),
    admin.call(deleteMembers, { ids: [editor.user.id] }),
  ]);
  expect(outcomes.slice(0, 3).filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect((await ronda.members()).filter(({ role }) => role === 'owner')).toHaveLength(1);
  expect((await owner.call(getSession, {})).user.role).toBe('editor');
});

test('a file is previewed with its errors by row and column, and is not kept', async () => {
  await using ronda = await startTeam();
  const preview = (content, name) =>
    ronda.admin.call(previewMemberImport, {}, { file: content && new File([content], name) });
  const table = [
    ['Daftar tim'],
    [],
    ['Peran', 'No', 'E-mail', 'Nama'],
    ['Pengamat', '1', ' A@satu.test', 'Satu'],
    ['', '2', 'bukan', ''],
    ['admin', '3', 'b@satu.test', ''],
    ['', '4', 'a@satu.test', ''],
    ['Editor', '5', 'owner@satu.test', ''],
  ];
  const { rows, errors } = await preview((await writeSpreadsheet('xlsx', table)).content, 'tim.XLSX');
  expect(rows).toEqual([{ row: 4, name: 'Satu', email: 'a@satu.test', role: 'viewer' }]);
  expect(errors.map(({ row, column }) => column + row)).toEqual(['C5', 'A6', 'C7', 'C8']);
  expect(errors[0].message).toMatch(/^Invalid Format at row 5, column C/);

  const template = Buffer.from((await ronda.admin.call(getMemberTemplate, { format: 'csv' })).content);
  expect((await preview(`${template}Dua,c@satu.test,editor\r\n`, 'a.csv')).rows).toMatchObject([
    { email: 'c@satu.test', role: 'editor' },
  ]);
  const messageFor = async (...file) => (await failureOf(preview(...file))).errors.file[0];
  expect(await messageFor()).toBe('File is required');
  expect(await messageFor('x', 'a.pdf')).toBe('Only files with the following extensions are allowed: csv, xls, xlsx.');
  expect(await messageFor('x'.repeat(5 * 2 ** 20 + 10), 'a.csv')).toBe('File size must be less than 5MB.');
  expect(await messageFor('Email,Surel\na@satu.test,b@satu.test', 'a.csv')).toMatch(/Columns A and B/);
  expect(readdirSync(`${ronda.env.RONDA_DATA_DIR}/incoming`)).toEqual([]);
});

test("the log is append-only, filters by the organisation's days, and exports as text", async () => {
  await using ronda = await startTeam();
  const { call, organisationId } = ronda.owner;
  const log = activity(ronda.context.db);
  // Either side of midnight in Jakarta.
  for (const time of ['16:59', '17:00'])
    await log.create({
      organisationId,
      actor: '=1+1',
      action: 'memberDeleted',
      details: { email: time },
      createdAt: new Date(`2026-03-09T${time}Z`),
    });
  const range = { from: '2026-03-10', to: '2026-03-10' };
  expect((await call(listActivity, range)).items).toMatchObject([{ details: { email: '17:00' } }]);
  expect([
    (await call(listActivity, { topic: 'team' })).total,
    (await call(listActivity, { actor: '%' })).total,
  ]).toEqual([2, 0]);
  expect((await failureOf(call(listActivity, { from: range.from }))).errors.from).toEqual([
    'Please select start and end date',
  ]);
  expect((await failureOf(call(listActivity, { ...range, to: '2026-03-01' }))).errors.from).toEqual([
    'Start date must be before end date',
  ]);
  expect(Buffer.from((await call(exportActivity, { ...range, format: 'csv' })).content).toString()).toContain(
    `"'=1+1","Deleted 17:00"`,
  );
  await expect(log.destroy({ where: { organisationId } })).rejects.toThrow('append-only');
  await expect(log.update({ actor: 'x' }, { where: { organisationId } })).rejects.toThrow('append-only');
});
