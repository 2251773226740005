import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { organisations } from '#core/access/organisations.ts';
import { issueAuthenticatorKey } from '#core/access/two-factor.ts';
import { createUser } from '#core/access/users.ts';
import { translator } from '#platform/i18n.ts';
import { describeActivity } from '#shared/catalog/activity.ts';
import { signOnProblems } from '#shared/catalog/single-sign-on.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { getSession, signIn } from '#shared/contract/auth.ts';
import { updateConnection } from '#shared/contract/connections.ts';
import * as sso from '#shared/contract/single-sign-on.ts';
import { authenticatorCode, failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { browserAt, CLIENT, startProvider, strangeKeys } from '#test/openid-provider.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { freePort } from '#test/servers.ts';

let ronda;
let db;
let operator;
let owner;
let provider;
let redirectUris;

const verified = (email) => ({ email, email_verified: true });
const codeOf = (call) => failureOf(call).then(({ code }) => code);
const connect = (enabled) => operator.call(updateConnection, { id: 'single-sign-on', enabled });
const save = (who, more) =>
  who.call(sso.saveProvider, { issuer: provider.url, ...CLIENT, currentPassword: PASSWORD, ...more });
const setMode = (mode, who = owner) => who.call(sso.setSignOnMode, { mode });
const linkOf = async ({ email }) =>
  (await owner.call(sso.listIdentities, {})).items.find((identity) => identity.email === email);
const lastLogged = async () => describeActivity((await owner.call(listActivity, {})).items[0], translator('en'));

/** A member, who is the subject `name` at the provider. */
function addPerson(name, fields = {}) {
  const email = fields.email ?? `${name}@satu.test`;
  provider.accounts[name] = verified(email);
  const { organisationId, passwordHash } = owner.user;
  return createUser(db, { organisationId, passwordHash, email, name, role: 'editor', locale: 'en', ...fields });
}

async function comeBackAs(subject, start = {}) {
  const browser = browserAt(ronda.origin);
  const { url } = await browser.call(sso.startSignOn, { email: 'siapa@satu.test', ...start });
  return { ...browser, page: await browser.open(await browser.passThrough(url, subject)) };
}

/** The address of whoever ends up signed in, or the code of the failure. */
function finish(browser, input) {
  return browser.call(sso.finishSignOn, input).then(
    async () => (await browser.call(getSession)).user.email,
    (error) => error.data.code,
  );
}
const signOnAs = async (subject, start) => finish(await comeBackAs(subject, start));

async function backFromTest(who, subject) {
  const browser = browserAt(ronda.origin);
  browser.cookies.set('ronda_session', encodeURIComponent(`s:${who.call.token}`));
  await browser.open(await browser.passThrough((await browser.call(sso.startSignOnTest)).url, subject));
  return browser;
}
const testAs = async (who, subject) => (await backFromTest(who, subject)).call(sso.finishSignOnTest);

async function setUp(who, subject, settings) {
  await save(who, settings);
  const outcome = await testAs(who, subject);
  await setMode('allowed', who);
  return outcome;
}

beforeAll(async () => {
  ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  db = ronda.context.db;
  operator = await ronda.addOrganisation('Pusat', { domains: ['pusat.test'], isOperator: true });
  owner = await ronda.addOrganisation('Satu', { domains: ['satu.test'] });
  redirectUris = [];
  for (const who of [operator, owner]) redirectUris.push((await who.call(sso.getSignOnSettings, {})).redirectUri);
  provider = await startProvider(redirectUris, {
    owner: verified('owner@satu.test'),
    operator: verified('owner@pusat.test'),
  });
  await connect(true);
  await setUp(owner, 'owner');
});
afterAll(async () => {
  provider[Symbol.dispose]();
  await ronda[Symbol.asyncDispose]();
});

test('a member is linked at the first sign-in, is told so, and returns to the page they wanted', async () => {
  const budi = await addPerson('budi');
  provider.accounts.budi = verified('Budi@SATU.test');
  const browser = await comeBackAs('budi', { locale: 'en', next: '/dashboard/findings?status=new' });
  expect(browser.page).toBe(`${ronda.origin}/en/login?sso=back&next=%2Fdashboard%2Ffindings%3Fstatus%3Dnew`);
  expect(await codeOf(browser.call(getSession))).toBe('unauthenticated');
  expect(await finish(browser)).toBe('budi@satu.test');
  expect(await linkOf(budi)).toMatchObject({ subject: 'budi' });
  expect(await lastLogged()).toBe('Signed in by single sign-on');
  expect((await ronda.outbox()).at(-1)).toMatchObject({
    recipient: 'budi@satu.test',
    subject: '[Ronda] Your account was linked to single sign-on',
  });
});

test('the way in depends on the domain, never on who has an account', async () => {
  const start = (email) => browserAt(ronda.origin).call(sso.startSignOn, { email });
  for (const email of ['owner@satu.test', 'tiada@satu.test', 'tiada@cabang.satu.test'])
    expect((await start(email)).url).toMatch(`${provider.url}/auth?`);
  for (const email of ['owner@pusat.test', 'tiada@bukansatu.test'])
    expect(await codeOf(start(email))).toBe('sso_not_offered');
});

test('a link follows the subject when its address changes, and not an address that is given to another', async () => {
  const [sari] = [await addPerson('sari'), await addPerson('tono')];
  const first = await comeBackAs('sari');
  await finish(first);
  provider.accounts.sari = verified('tono@satu.test');
  expect(await signOnAs('sari')).toBe('sari@satu.test');

  provider.accounts.Sari = verified('sari@satu.test');
  expect(await signOnAs('Sari')).toBe('sso_linked_to_another');
  expect(await lastLogged()).toBe('Single sign-on was refused (linked to another identity): sari@satu.test');

  const { id } = await linkOf(sari);
  expect(await codeOf(operator.call(sso.unlinkIdentity, { id }))).toBe('not_found');
  await owner.call(sso.unlinkIdentity, { id });
  expect(await codeOf(first.call(getSession))).toBe('unauthenticated');
  expect(await signOnAs('Sari')).toBe('sari@satu.test');
});

test('only a verified address of a member, under a verified domain, is linked', async () => {
  const dewi = await addPerson('dewi');
  await addPerson('luar', { email: 'luar@example.org' });
  await addPerson('tetangga', { organisationId: operator.organisationId });
  await addPerson('tamu', { passwordHash: null });
  for (const [said, problem] of [
    [{}, 'sso_no_email'],
    [{ email: dewi.email }, 'sso_email_unverified'],
    [{ email: dewi.email, email_verified: 'false' }, 'sso_email_unverified'],
    [verified('luar@example.org'), 'sso_domain_unverified'],
    [verified('tiada@satu.test'), 'sso_no_member'],
    [verified('tetangga@satu.test'), 'sso_no_member'],
    [verified('tamu@satu.test'), 'sso_invited'],
  ]) {
    provider.accounts.dewi = said;
    expect(await signOnAs('dewi'), JSON.stringify(said)).toBe(problem);
  }
  provider.accounts.dewi = { email: dewi.email, xms_edov: true };
  expect(await signOnAs('dewi')).toBe(dewi.email);
});

test('an operator can test the settings, but is never signed in', async () => {
  expect(await setUp(operator, 'operator')).toMatchObject({ isPassed: true, member: null, problem: 'sso_operator' });
  expect(await signOnAs('operator', { email: 'owner@pusat.test' })).toBe('sso_operator');
});

test('a link does not get past a block, a deactivation, a suspension or a lapsed domain', async () => {
  const rina = await addPerson('rina');
  await signOnAs('rina');
  const organisation = await organisations(db).findByPk(owner.organisationId);
  const claim = await claims(db).findOne({ where: { organisationId: owner.organisationId } });
  for (const [row, field, value, code] of [
    [rina, 'blockedUntil', new Date(Date.now() + 60_000), 'account_blocked'],
    [rina, 'state', 'deactivated', 0],
    [rina, 'isOperator', true, 'sso_operator'],
    [organisation, 'isSuspended', true, 0],
    [claim, 'status', 'lapsed', 'sso_domain_unverified'],
  ]) {
    const [browser, before] = [await comeBackAs('rina'), row[field] ?? null];
    await row.update({ [field]: value });
    expect(await finish(browser), field).toBe(code);
    await row.update({ [field]: before });
  }
  expect(await signOnAs('rina')).toBe(rina.email);
});

test("Ronda's two-factor is still asked, before any link is made, and wrong codes block", async () => {
  const agus = await addPerson('agus');
  const { key } = await issueAuthenticatorKey(ronda.context, agus);
  await agus.update({ totpStep: 1 });
  const browser = await comeBackAs('agus');
  expect([await finish(browser), await finish(browser, { code: 'salah' })]).toEqual([
    'two_factor_required',
    'wrong_code',
  ]);
  expect(await linkOf(agus)).toBeUndefined();
  expect(await finish(browser, { code: authenticatorCode(key) })).toBe(agus.email);

  const guesser = await comeBackAs('agus');
  for (let guess = 0; guess < 5; guess++) await finish(guesser, { code: 'salah' });
  expect(await finish(guesser, { code: authenticatorCode(key, 1) })).toBe('account_blocked');
});

test("an answer works once, for ten minutes, in its own browser and at its own organisation's address", async () => {
  await addPerson('eko');
  const depart = async (browser) =>
    browser.passThrough((await browser.call(sso.startSignOn, { email: 'eko@satu.test' })).url, 'eko');
  const [first, second] = [browserAt(ronda.origin), browserAt(ronda.origin)];
  const [firstAnswer, secondAnswer] = [await depart(first), await depart(second)];
  expect(await browserAt(ronda.origin).open(firstAnswer)).toBe(`${ronda.origin}/en/login?sso=back`);
  await first.open(secondAnswer);
  await second.open(secondAnswer.replace(redirectUris[1], redirectUris[0]));
  expect([await finish(first), await finish(second)]).toEqual(['sso_expired', 'sso_expired']);

  const [browser, copy] = [await comeBackAs('eko'), browserAt(ronda.origin)];
  copy.cookies.set('ronda_sign_on', browser.cookies.get('ronda_sign_on'));
  expect((await Promise.all([finish(browser), finish(copy)])).sort()).toEqual(['eko@satu.test', 'sso_expired']);

  const slow = await comeBackAs('eko');
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 601_000);
  expect(await finish(slow)).toBe('sso_expired');
  clock.mockRestore();
  expect(await finish(await backFromTest(owner, 'eko')), 'a test signs nobody in').toBe('sso_expired');
});

test('a refusal at the provider, and a token that its keys did not sign, each say so', async () => {
  expect(await signOnAs(undefined)).toBe('sso_denied');
  provider.answers['/jwks'] = strangeKeys();
  expect(await signOnAs('owner')).toBe('sso_answer_invalid');
  delete provider.answers['/jwks'];
  for (const locale of ['en', 'id'])
    expect(signOnProblems.filter((code) => translator(locale)(`errors.${code}`).startsWith('errors.'))).toEqual([]);
});

test('when it is required, a password works only for those whom the provider could not sign in', async () => {
  const [wati, mitra] = [await addPerson('wati'), await addPerson('mitra', { email: 'mitra@example.org' })];
  const withPassword = ({ email }, password = PASSWORD) =>
    browserAt(ronda.origin)
      .call(signIn, { email, password })
      .then(
        () => 'in',
        (error) => error.data.code,
      );
  await setMode('required');
  expect(await withPassword(wati)).toBe('single_sign_on_required');
  expect(await withPassword(wati, 'salah')).toBe('wrong_credentials');
  expect([await withPassword(mitra), await withPassword(owner.user)]).toEqual(['in', 'in']);
  expect(await signOnAs('wati')).toBe(wati.email);
  await connect(false);
  expect(await withPassword(wati)).toBe('in');
  await connect(true);
  await setMode('allowed');
});

test("nothing is asked of a provider while the operator's connection is off", async () => {
  const browser = browserAt(ronda.origin);
  const start = () => browser.call(sso.startSignOn, { email: 'owner@satu.test' });
  const answer = await browser.passThrough((await start()).url, 'owner');
  await connect(false);
  const asked = provider.requests.length;
  await browser.open(answer);
  expect([await finish(browser), await codeOf(start())]).toEqual(['sso_connection_off', 'sso_connection_off']);
  expect((await failureOf(save(owner))).errors.issuer[0]).toMatch('has not switched');
  expect([await browser.call(sso.getSignOnOffer), provider.requests.length]).toEqual([{ isOffered: false }, asked]);
  await connect(true);
});

test('settings that cannot work are refused with the reason, and the old ones stay', async () => {
  const problemWith = async (more) => Object.entries((await failureOf(save(owner, more))).errors).join();
  const discovery = '/.well-known/openid-configuration';
  provider.answers[`/lain${discovery}`] = { issuer: provider.url };
  provider.answers[`/kosong${discovery}`] = { issuer: `${provider.url}/kosong` };
  for (const [more, problem] of [
    [{ currentPassword: 'salah' }, /^currentPassword/],
    [{ issuer: 'http://id.example.com' }, /^issuer.*https/],
    [{ issuer: `${provider.url}?tenant=1` }, /^issuer.*https/],
    [{ issuer: `${provider.url}/tiada` }, /^issuer.*no usable/],
    [{ issuer: `${provider.url}/kosong` }, /^issuer.*no usable/],
    [{ issuer: `${provider.url}/lain` }, /^issuer.*another issuer/],
    [{ issuer: `http://127.0.0.1:${await freePort()}` }, /^issuer.*could not be reached/],
    [{ issuer: `${provider.url}/lain`, clientSecret: '' }, /^clientSecret.*required/],
  ])
    expect(await problemWith(more)).toMatch(problem);

  const allowed = ronda.context.settings.allowNetworks.splice(0);
  const asked = provider.requests.length;
  expect([await problemWith({}), provider.requests.length]).toEqual([expect.stringMatching('ALLOW_NETWORKS'), asked]);
  ronda.context.settings.allowNetworks.push(...allowed);
  expect(await signOnAs('owner')).toBe('owner@satu.test');
});

test('a wrong secret fails the test, and a secret is neither shown, logged nor stored in the clear', async () => {
  await save(owner, { clientSecret: 'keliru' });
  expect(await testAs(owner, 'owner')).toMatchObject({ isPassed: false, problem: 'sso_client_rejected' });
  expect(await codeOf(setMode('required'))).toBe('sso_untested');
  await save(owner);
  const issuer = `${provider.url}/.well-known/openid-configuration`;
  await save(owner, { issuer, clientSecret: '', secretMethod: 'client_secret_basic' });
  expect(await testAs(owner, 'owner')).toMatchObject({ isPassed: true, member: 'owner@satu.test' });
  expect(provider.requests.findLast(({ url }) => url === '/token').headers.authorization).toMatch(/^Basic /);

  const rows = await ronda.rowsOf(owner.organisationId);
  const stored = Buffer.from(rows.sign_in_providers[0].client_secret).toString();
  const shown = JSON.stringify([rows, await owner.call(sso.getSignOnSettings, {}), ronda.logLines]);
  expect(stored + shown).not.toContain(CLIENT.clientSecret);
});

test('another issuer inherits no link, no sign-in and no attempt', async () => {
  const lina = await addPerson('lina');
  const signedOn = await comeBackAs('lina');
  await finish(signedOn);
  const halfway = await comeBackAs('lina');
  // This one puts the address in the ID token, where the other is asked for it.
  const accounts = { lina: verified('tiada@satu.test'), baru: verified(lina.email) };
  using other = await startProvider(redirectUris, accounts, { conformIdTokenClaims: false });
  await save(owner, { issuer: other.url });
  expect(await codeOf(setMode('allowed'))).toBe('sso_untested');
  await testAs(owner, 'baru');
  await setMode('allowed');

  expect([await codeOf(signedOn.call(getSession)), await finish(halfway)]).toEqual(['unauthenticated', 'sso_expired']);
  expect([await signOnAs('lina'), await signOnAs('baru')]).toEqual(['sso_no_member', lina.email]);
  await owner.call(sso.removeProvider, {});
  expect([await linkOf(lina), await codeOf(comeBackAs('baru'))]).toEqual([undefined, 'sso_not_offered']);
  await setUp(owner, 'owner');
});

test('where two organisations have verified a domain, a link chooses between them', async () => {
  const { organisationId } = operator;
  await claims(db).create({ organisationId, kind: 'domain', value: 'satu.test', token: 'uji', status: 'verified' });
  await setUp(operator, 'operator');
  await addPerson('kembar', { organisationId });
  expect(await signOnAs('kembar')).toBe('sso_no_member');
  expect(await signOnAs('kembar', { organisationId })).toBe('kembar@satu.test');
});
