import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { oneTimeSecrets } from '#core/access/one-time-secrets.ts';
import { forgotPassword, getBotCheck, getSession, resetPassword, signIn, signUp } from '#shared/contract/auth.ts';
import { setSwitches } from '#shared/contract/installation.ts';
import { asVisitor, clientWith, failureOf, signedIn, solveBotCheck, visitorHeaders } from '#test/client.ts';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { startHttp } from '#test/servers.ts';

const [email, NEW_PASSWORD] = ['owner@satu.test', 'sandi-baru-7-ronda'];

test('a reset link is stored hashed, works once, lifts a block and ends the sign-ins', async () => {
  await using ronda = await startInstallation();
  const { call, user } = await ronda.addOrganisation('Satu');
  await user.update({ blockedUntil: daysAgo(-1) });
  expect(await ronda.visit(forgotPassword, { email: 'tiada@satu.test' })).toEqual(
    await ronda.visit(forgotPassword, { email }),
  );
  expect((await ronda.outbox()).map(({ recipient }) => recipient)).toEqual([email]);
  const token = await ronda.tokenMailedTo(email);
  expect(JSON.stringify(await oneTimeSecrets(ronda.context.db).findAll())).not.toContain(token);

  for (const [password, problem] of [
    [PASSWORD, /differ/],
    ['Password1', /too common/],
    ['abababab', /too common/],
  ]) {
    expect((await failureOf(ronda.visit(resetPassword, { token, password }))).errors.password[0]).toMatch(problem);
  }
  const attempts = await Promise.allSettled(
    [1, 2].map(() => ronda.visit(resetPassword, { token, password: NEW_PASSWORD })),
  );
  expect(attempts.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await failureOf(call(getSession, {}))).toMatchObject({ status: 401 });
  expect((await signedIn(ronda.origin, email, NEW_PASSWORD)).token).toBeTruthy();
});

test('a link expires, a newer one replaces it, and a mailbox gets three an hour', async () => {
  await using ronda = await startInstallation();
  await ronda.addOrganisation('Satu');
  await ronda.visit(forgotPassword, { email });
  const older = await ronda.tokenMailedTo(email);
  for (const _ of [1, 2, 3]) await ronda.visit(forgotPassword, { email });
  expect(await ronda.outbox()).toHaveLength(3);
  const reset = (token) => failureOf(ronda.visit(resetPassword, { token, password: NEW_PASSWORD }));
  expect(await reset(older)).toMatchObject({ code: 'link_invalid' });
  await oneTimeSecrets(ronda.context.db).update({ expiresAt: +daysAgo(1) }, { where: { purpose: 'password-reset' } });
  expect(await reset(await ronda.tokenMailedTo(email))).toMatchObject({ code: 'link_invalid' });
});

test('a missing, made-up, altered or reused bot-check answer is refused', async () => {
  await using ronda = await startInstallation();
  const used = await solveBotCheck(ronda.origin);
  await ronda.visit(forgotPassword, { email, botCheck: used });
  const altered = JSON.parse(atob(await solveBotCheck(ronda.origin)));
  altered.solution.counter++;
  for (const botCheck of [undefined, 'palsu', btoa(JSON.stringify(altered)), used]) {
    expect(await failureOf(ronda.visit(forgotPassword, { email, botCheck }))).toMatchObject({
      status: 403,
      code: 'bot_check_required',
    });
  }
});

test('sign-in asks for the bot check only after failures', async () => {
  await using ronda = await startInstallation();
  await ronda.addOrganisation('Satu');
  const codes = [];
  for (let n = 0; n < 7; n++) codes.push((await failureOf(signedIn(ronda.origin, `u${n}@satu.test`))).code);
  expect(codes).toEqual([...Array(6).fill('wrong_credentials'), 'bot_check_required']);
  expect((await asVisitor(ronda.origin, signIn, { email, password: PASSWORD })).token).toBeTruthy();
});

test("with Turnstile's keys set, its server decides", async () => {
  using turnstile = await startHttp(async (request, response) => {
    const { secret, response: answer } = await json(request);
    response.end(JSON.stringify({ success: secret === 'rahasia' && answer === 'benar' }));
  });
  await using ronda = await startInstallation({
    TURNSTILE_SITE_KEY: 'situs',
    TURNSTILE_SECRET_KEY: 'rahasia',
    TURNSTILE_URL: turnstile.url,
    RONDA_ALLOW_NETWORKS: '127.0.0.1',
  });
  const call = clientWith(ronda.origin, await visitorHeaders(ronda.origin));
  expect(await call(getBotCheck, {})).toMatchObject({ provider: 'turnstile', siteKey: 'situs' });
  expect(await failureOf(call(forgotPassword, { email, botCheck: 'salah' }))).toMatchObject({
    code: 'bot_check_required',
  });
  expect(await call(forgotPassword, { email, botCheck: 'benar' })).toEqual({ ok: true });
});

test('sign-up is off until the operator opens it, and its organisation cannot unmask', async () => {
  await using ronda = await startInstallation();
  const operator = await ronda.addOrganisation('Satu', { isOperator: true });
  const form = { name: 'Baru', email: 'baru@dua.test', password: PASSWORD, organisationName: 'Dua' };
  expect(await failureOf(ronda.visit(signUp, form))).toMatchObject({ code: 'sign_up_off' });
  await operator.call(setSwitches, { signUp: true });
  expect((await failureOf(ronda.visit(signUp, { ...form, email }))).errors).toEqual({
    email: ['This email is already registered'],
  });
  await ronda.visit(signUp, form);
  const { user } = await (await signedIn(ronda.origin, form.email))(getSession, {});
  expect([user.role, user.isOperator, user.permissions.includes('unmask')]).toEqual(['owner', false, false]);
});
