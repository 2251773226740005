import { expect, test } from 'vitest';
import {
  beginTwoFactor,
  changePassword,
  confirmTwoFactor,
  disableTwoFactor,
  endSignIn,
  getAccount,
  renewRecoveryCodes,
  updateAccount,
} from '#shared/contract/account.ts';
import { forgotTwoFactor, getSession, resetPassword, resetTwoFactor, signIn } from '#shared/contract/auth.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { setSwitches } from '#shared/contract/installation.ts';
import { setTeamPolicy } from '#shared/contract/team.ts';
import { authenticatorCode, clientWith, failureOf, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';

const email = 'owner@satu.test';
const confirmed = { currentPassword: PASSWORD };

async function enrol(call) {
  const { key, qrCode } = await call(beginTwoFactor, confirmed);
  expect(qrCode).toMatch(/^data:image\/png/);
  const code = authenticatorCode(key);
  return { key, code, ...(await call(confirmTwoFactor, { code })) };
}
const outcomeOf = (ronda, code) =>
  ronda.visit(signIn, { email, password: PASSWORD, code }).then(
    () => 'in',
    (error) => error.data.code,
  );

test('with two-factor on, each code and each recovery code works once', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu');
  await call(beginTwoFactor, confirmed);
  expect(await failureOf(call(confirmTwoFactor, { code: 'salah' }))).toMatchObject({ status: 422 });
  expect(await outcomeOf(ronda)).toBe('in');

  const { key, code, recoveryCodes } = await enrol(call);
  expect([await outcomeOf(ronda), await outcomeOf(ronda, code)]).toEqual(['two_factor_required', 'wrong_code']);
  for (const once of [authenticatorCode(key, 1), ` ${recoveryCodes[0].toUpperCase()}`]) {
    expect((await Promise.all([outcomeOf(ronda, once), outcomeOf(ronda, once)])).sort()).toEqual(['in', 'wrong_code']);
  }
  expect((await call(getAccount, {})).twoFactor).toMatchObject({ isEnabled: true, recoveryCodesLeft: 9 });
  await call(renewRecoveryCodes, confirmed);
  expect(await outcomeOf(ronda, recoveryCodes[1])).toBe('wrong_code');
});

test('wrong codes block the account, however often the right password comes between', async () => {
  await using ronda = await startInstallation();
  const { key } = await enrol((await ronda.addOrganisation('Satu')).call);
  for (let n = 0; n < 5; n++) for (const code of [undefined, 'salah']) await outcomeOf(ronda, code);
  expect(await outcomeOf(ronda, authenticatorCode(key, 1))).toBe('account_blocked');
});

test('resetting two-factor takes the password and the mailbox, and its link is good for nothing else', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu');
  await enrol(call);
  expect(await failureOf(ronda.visit(forgotTwoFactor, { email, password: 'salah' }))).toMatchObject({ status: 401 });
  await ronda.visit(forgotTwoFactor, { email, password: PASSWORD });
  const token = await ronda.tokenMailedTo(email);
  expect(await failureOf(ronda.visit(resetPassword, { token, password: 'sandi-lain-77' }))).toMatchObject({
    code: 'link_invalid',
  });
  await ronda.visit(resetTwoFactor, { token });
  expect(await failureOf(ronda.visit(resetTwoFactor, { token }))).toMatchObject({ code: 'link_invalid' });
  expect([(await failureOf(call(getSession, {}))).status, await outcomeOf(ronda)]).toEqual([401, 'in']);
});

test('where two-factor is required, a member can do nothing else until it is on, and cannot switch it off', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu');
  const { call } = await ronda.addMember(owner, 'viewer');
  await owner.call(setTeamPolicy, { requireTwoFactor: true });
  expect(await failureOf(call(listFindings, {}))).toMatchObject({ code: 'two_factor_setup_required' });
  await enrol(call);
  expect((await call(listFindings, {})).total).toBe(0);
  expect(await failureOf(call(disableTwoFactor, confirmed))).toMatchObject({ status: 409 });
});

test('a sign-in can be ended by its owner alone, and a new password ends them all', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu');
  const viewer = await ronda.addMember(owner, 'viewer');
  const second = await signedIn(ronda.origin, email);
  const { id: signInId, ip } = (await owner.call(getAccount, {})).signIns.find(({ isCurrent }) => !isCurrent);
  expect([ip, (await failureOf(viewer.call(endSignIn, { signInId }))).status]).toEqual(['127.0.0.1', 404]);
  await owner.call(endSignIn, { signInId });
  expect(await failureOf(second(getSession, {}))).toMatchObject({ status: 401 });

  const third = await signedIn(ronda.origin, email);
  expect(
    (await failureOf(owner.call(changePassword, { currentPassword: 'salah', password: 'sandi-lain-77' }))).errors,
  ).toHaveProperty('currentPassword');
  const { token } = await owner.call(changePassword, { ...confirmed, password: 'sandi-lain-77' });
  for (const call of [owner.call, third]) expect(await failureOf(call(getSession, {}))).toMatchObject({ status: 401 });
  expect((await clientWith(ronda.origin, { authorization: `Bearer ${token}` })(getAccount, {})).signIns).toHaveLength(
    1,
  );
});

test('of two password changes at once only one stands, and no sign-in with the old password survives', async () => {
  await using ronda = await startInstallation();
  const { call, user } = await ronda.addOrganisation('Satu');
  const changes = await Promise.allSettled(
    ['sandi-lain-77', 'sandi-lain-78'].map((password) => call(changePassword, { ...confirmed, password })),
  );
  const winners = changes.filter(({ status }) => status === 'fulfilled');
  expect(winners).toHaveLength(1);
  // As for a sign-in that was saved just after the change had ended the others.
  await user.update({ passwordHash: 'lain' });
  expect(
    await failureOf(clientWith(ronda.origin, { authorization: `Bearer ${winners[0].value.token}` })(getSession, {})),
  ).toMatchObject({ status: 401 });
});

test('switching two-factor on ends the other sign-ins, and maintenance spends no recovery code', async () => {
  await using ronda = await startInstallation();
  const [{ call }, operator] = [
    await ronda.addOrganisation('Satu'),
    await ronda.addOrganisation('Pusat', { isOperator: true }),
  ];
  const other = await signedIn(ronda.origin, email);
  const [code] = (await enrol(call)).recoveryCodes;
  expect(await failureOf(other(getSession, {}))).toMatchObject({ status: 401 });
  for (const [maintenance, outcome] of [
    [true, 'maintenance'],
    [false, 'in'],
  ]) {
    await operator.call(setSwitches, { maintenance });
    expect(await outcomeOf(ronda, code)).toBe(outcome);
  }
});

test('each person chooses what they are mailed about, and in which language', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  const viewer = await ronda.addMember(owner, 'viewer');
  await owner.call(updateAccount, { notifications: [] });
  await viewer.call(updateAccount, { notifications: ['findings'], locale: 'id' });
  await ronda.import('combo', 'a@example.com:x');
  await ronda.patrol();
  expect(await ronda.outbox()).toMatchObject([
    { recipient: viewer.user.email, subject: expect.stringContaining('temuan') },
  ]);
});

test('a command recovers a locked-out operator', async () => {
  await using ronda = await startInstallation();
  await enrol((await ronda.addOrganisation('Satu', { isOperator: true })).call);
  const [, token] = /reset-password#token=(\S+)/.exec((await ronda.run(['operator', 'recover'])).stdout);
  await ronda.visit(resetPassword, { token, password: 'sandi-lain-77' });
  expect((await signedIn(ronda.origin, email, 'sandi-lain-77')).token).toBeTruthy();
});
