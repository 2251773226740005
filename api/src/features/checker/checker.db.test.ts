import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { DAY, MINUTE } from '#platform/time.ts';
import { checkAddress, mailCheckerLink, openReport, setPreferences, unsubscribe } from '#shared/contract/checker.ts';
import { clientWith, failureOf, solveBotCheck, visitorHeaders } from '#test/client.ts';
import { folderOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp, startSmtp } from '#test/servers.ts';
import { stealerLog } from '#test/stealer-logs.ts';
import { watchAndSend } from '../../cli/watch-and-send.ts';
import { notifyJob } from './notify.ts';

let ronda;
let smtp;
let turnstile;
let headers;
let clients = 0;

const named = (name, day, facts = {}) => ({ name, facts: { breachDate: new Date(day), isPublic: true, ...facts } });

/** Through the trusted proxy, and as a new client unless one is named. */
function visit(endpoint, input, { from = `198.51.100.${++clients}`, language = 'en' } = {}) {
  const call = clientWith(ronda.origin, { ...headers, 'x-forwarded-for': from, 'accept-language': language });
  return call(endpoint, { acceptsTerms: true, botCheck: 'lulus', ...input });
}
const check = (email, options) => visit(checkAddress, { email }, options);
const mailsTo = async (email) => (await ronda.outbox()).filter(({ recipient }) => recipient === email);
const tokenIn = ({ text }) => /report#token=([\w-]+)/.exec(text)[1];

async function linkFor(email, purpose = 'report') {
  await visit(mailCheckerLink, { email, purpose });
  return tokenIn((await mailsTo(email)).at(-1));
}

beforeAll(async () => {
  smtp = await startSmtp({
    onRcptTo: ({ address }, _session, done) =>
      done(
        address.startsWith('tiada') ? Object.assign(new Error(`<${address}> unknown`), { responseCode: 550 }) : null,
      ),
  });
  // Quicker to pass than a proof of work, which has its own test below.
  turnstile = await startHttp((_request, response) => response.end('{"success":true}'));
  ronda = await startInstallation({
    SMTP_URL: smtp.url,
    RONDA_TRUST_PROXY: '1',
    TURNSTILE_SITE_KEY: 'situs',
    TURNSTILE_SECRET_KEY: 'kunci',
    TURNSTILE_URL: turnstile.url,
    RONDA_ALLOW_NETWORKS: '127.0.0.1',
  });
  headers = await visitorHeaders(ronda.origin);
  const shop = { details: 'Basis data pelanggan.', dataClasses: ['Phone numbers', 'Credit cards', 'Warna kesukaan'] };
  const accounts = 'Budi@Example.com:sandi-toko\nbudi@example.com:sandi-lama\nsari@example.com:sandi-sari';
  await ronda.import('combo', accounts, named('Toko Uji', '2023-05-01', shop));
  await ronda.import('combo', 'budi@example.com:sandi-forum', named('Forum Uji', '2024-02-01'));
  const hidden = 'budi@example.com:sandi-klinik\ndewi@example.com:sandi-dewi';
  await ronda.import('combo', hidden, named('Klinik Uji', '2022-01-01', { isPublic: false }));
  await ronda.import('combo', hidden, { name: 'Daftar Uji' });
  await ronda.import('stealer', folderOf(stealerLog('RedLine')), { name: 'Log Uji' });
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  smtp[Symbol.dispose]();
  turnstile[Symbol.dispose]();
});

test('an address in any case has its public breaches, newest first, with translated data and fitting advice', async () => {
  const result = await check('  BUDI@example.COM ', { language: 'id' });
  expect(result).toMatchObject({ outcome: 'found', searched: { records: 4, sources: 2 } });
  expect(result.exposures).toMatchObject([
    { title: 'Forum Uji', date: '2024-02-01T00:00:00.000Z', advice: ['changePassword', 'twoFactor', 'phishing'] },
    {
      title: 'Toko Uji',
      details: 'Basis data pelanggan.',
      dataClasses: ['Alamat email', 'Kata sandi', 'Nomor telepon', 'Kartu kredit', 'Warna kesukaan'],
      advice: ['changePassword', 'twoFactor', 'bank', 'phone', 'phishing'],
    },
  ]);
});

test('an address that is only in private data gets the answer and the mail of one that is in none', async () => {
  const clean = await check('bersih@example.com');
  expect(clean).toMatchObject({ outcome: 'nothing_found', exposures: [], searched: { records: 4 } });
  const startedAt = performance.now();
  expect(await check('dewi@example.com')).toEqual(clean);
  expect(performance.now() - startedAt).toBeGreaterThan(95);

  const texts = [];
  for (const email of ['bersih@example.com', 'dewi@example.com']) {
    const token = await linkFor(email);
    texts.push((await mailsTo(email))[0].text.replace(token, ''));
  }
  expect(texts[1]).toBe(texts[0]);
});

test('the mailed link shows lists, private breaches and stealer logs, never a password, for a day', async () => {
  const token = await linkFor('budi@example.com');
  const report = await visit(openReport, { token });
  expect(report.exposures.map(({ kind, title, isDated }) => [kind, title, isDated])).toEqual([
    ['list', 'Daftar Uji', false],
    ['stealer', 'Log Uji', true],
    ['breach', 'Forum Uji', true],
    ['breach', 'Toko Uji', true],
    ['breach', 'Klinik Uji', true],
  ]);
  expect(report.exposures[1]).toMatchObject({
    sites: ['vpn.example.com'],
    device: expect.stringContaining('Windows 10'),
    advice: ['cleanDevice', 'endSessions', 'changePassword', 'twoFactor', 'phishing'],
  });
  expect(JSON.stringify(report)).not.toMatch(/sandi-|kopi:susu/);

  const refused = { status: 403, code: 'checker_link_invalid' };
  for (const wrong of [token.slice(0, -4), 'x'])
    expect(await failureOf(visit(openReport, { token: wrong }))).toMatchObject(refused);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY + MINUTE });
  const later = clientWith(ronda.origin, await visitorHeaders(ronda.origin));
  expect(await failureOf(later(openReport, { token }))).toMatchObject(refused);
});

test('an opt-out takes the mailed link, looks like a clean result, and can be undone', async () => {
  const email = 'sari@example.com';
  const token = await linkFor(email, 'opt-out');
  await visit(openReport, { token });
  expect((await check(email)).outcome).toBe('found');

  expect(await visit(setPreferences, { token, isOptedOut: true })).toEqual({ isOptedOut: true, isSubscribed: false });
  expect(await check(email)).toEqual(await check('lain@example.com'));
  expect((await visit(openReport, { token })).exposures).toHaveLength(1);
  await visit(setPreferences, { token, isOptedOut: false });
  expect((await check(email)).outcome).toBe('found');
});

test('a confirmed subscriber is told once of new data, in their language, and leaves in one click', async () => {
  const [email, unconfirmed] = ['tono@example.com', 'ragu@example.com'];
  const leak = (name) => ronda.import('combo', `${email}:${name}-1\n${email}:${name}-2\n${unconfirmed}:x`, { name });
  await leak('Lama');
  await linkFor(unconfirmed, 'subscribe');
  await visit(setPreferences, { token: await linkFor(email, 'subscribe'), isSubscribed: true }, { language: 'id' });
  await ronda.runJob(notifyJob);
  expect(await mailsTo(email)).toHaveLength(1);

  await leak('Baru');
  await Promise.all([ronda.runJob(notifyJob), ronda.runJob(notifyJob)]);
  await ronda.import('combo', `${email}:sisa-berkas`, { name: 'Baru' });
  await ronda.runJob(notifyJob);
  expect([(await mailsTo(email)).length, (await mailsTo(unconfirmed)).length]).toEqual([2, 1]);

  await ronda.context.outbox.flush();
  const notice = smtp.mails.findLast(({ recipients }) => recipients[0] === email);
  expect(notice.subject).toBe('[Ronda] Alamat Anda ada di 1 kebocoran baru');
  expect((await visit(openReport, { token: tokenIn(notice) })).exposures).toHaveLength(2);

  const { url } = notice.headers.get('list').unsubscribe;
  const lastingToken = url.split('/').at(-1);
  expect((await failureOf(visit(openReport, { token: lastingToken }))).status).toBe(403);
  expect((await failureOf(visit(unsubscribe, { token: 'x' }))).status).toBe(403);
  const opened = await fetch(url, { redirect: 'manual', headers: { 'accept-language': 'en' } });
  expect(opened.headers.get('location')).toBe(`/en/mail-breach/unsubscribe#token=${lastingToken}`);
  expect((await visit(openReport, { token: tokenIn(notice) })).preferences.isSubscribed).toBe(true);
  const answer = await fetch(url, { method: 'POST', body: new URLSearchParams({ 'List-Unsubscribe': 'One-Click' }) });
  expect(answer.status).toBe(200);
  expect(ronda.logLines.join()).not.toContain(lastingToken);
  await leak('Terbaru');
  await ronda.runJob(notifyJob);
  expect(await mailsTo(email)).toHaveLength(2);
});

test('days later, more rows of a known breach are no news, but those of a list are, also from the command line', async () => {
  const email = 'rina@example.com';
  async function noticesAfter(password, options) {
    await ronda.import('combo', `${email}:${password}`, options);
    await watchAndSend(ronda.context);
    return smtp.mails.filter(({ recipients, headers }) => recipients[0] === email && headers.has('list')).length;
  }
  const [breach, list] = [named('Pasar Uji', '2024-05-01'), { name: 'Kanal Uji' }];
  await visit(setPreferences, { token: await linkFor(email, 'subscribe'), isSubscribed: true });
  expect([await noticesAfter('sandi-1', breach), await noticesAfter('sandi-2', list)]).toEqual([1, 2]);
  await ronda.context.corpus.execute(
    sql`UPDATE credentials SET arrived_at = arrived_at - 172800 WHERE login = ${email}`,
  );
  expect([await noticesAfter('sandi-3', breach), await noticesAfter('sandi-4', list)]).toEqual([2, 3]);
});

test('one client can check 20 addresses an hour, whatever it writes before the proxy and within its /64', async () => {
  const from = (number) => `203.0.113.${number}, 2001:db8:0:7::${number}`;
  await Promise.all(Array.from({ length: 20 }, (_, n) => check(`orang${n}@example.com`, { from: from(n) })));
  expect((await failureOf(check('lagi@example.com', { from: from(21) }))).code).toBe('rate_limited');
  expect((await check('lagi@example.com', { from: '2001:db8:0:8::1' })).outcome).toBe('nothing_found');
});

test('checks of one address, links to one mailbox and links from one client are limited', async () => {
  await Promise.all(Array.from({ length: 10 }, () => check('ramai@example.com')));
  expect((await failureOf(check('RAMAI@example.com'))).code).toBe('rate_limited');

  for (const email of ['ramai+1@example.com', 'ramai+2@example.com', 'ramai+3@example.com']) await linkFor(email);
  for (let count = 0; count < 3; count++) await linkFor('ramai@example.com');
  for (const email of ['ramai+4@example.com', 'Ramai@example.com'])
    expect(await failureOf(linkFor(email))).toMatchObject({ status: 429, code: 'checker_mail_limit' });
  expect(await mailsTo('ramai@example.com')).toHaveLength(3);

  const ask = (number) =>
    visit(mailCheckerLink, { email: `surat${number}@example.com`, purpose: 'report' }, { from: '192.0.2.9' });
  for (let number = 0; number < 10; number++) await ask(number);
  expect((await failureOf(ask(10))).code).toBe('rate_limited');
});

test.each([
  [{ email: '' }, { email: ['Email is required'] }],
  [{ email: 'a,b@example.com' }, { email: ['Please provide a valid email address'] }],
  [
    { email: 'a@example.com', acceptsTerms: false },
    { acceptsTerms: ['Please accept the terms and the privacy policy'] },
  ],
])('%o is refused with its reason', async (input, errors) => {
  expect(await failureOf(visit(checkAddress, input))).toMatchObject({ status: 422, errors });
});

test('no address reaches the log, even when the mail server refuses it', async () => {
  await check('tiada@example.com');
  await linkFor('tiada@example.com');
  await ronda.context.outbox.flush();
  expect(ronda.logLines.join()).toContain('mail not sent');
  expect(ronda.logLines.join()).not.toMatch(/\w@example\.com/);
});

test('a breach that its source calls sensitive stays off the page, though the source is public', async () => {
  const entry = (Name, IsSensitive) => ({
    Name,
    IsSensitive,
    BreachDate: '2021-03-04',
    Accounts: ['wati@example.com'],
  });
  const file = JSON.stringify([entry('Kencan', true), entry('Resep', false)]);
  await ronda.import('hibp-accounts', file, { facts: { isPublic: true } });
  expect((await check('wati@example.com')).exposures).toMatchObject([
    { title: 'Resep', dataClasses: ['Email addresses'], advice: ['phishing'] },
  ]);
  expect((await visit(openReport, { token: await linkFor('wati@example.com') })).exposures).toHaveLength(2);
});

test('a missing or reused bot check is refused, and an installation says what it lacks', async () => {
  await using empty = await startInstallation();
  const call = clientWith(empty.origin, await visitorHeaders(empty.origin));
  const form = { email: 'a@example.com', acceptsTerms: true, purpose: 'report' };
  const botCheck = await solveBotCheck(empty.origin);
  expect((await call(checkAddress, { ...form, botCheck })).outcome).toBe('no_source');
  for (const endpoint of [checkAddress, mailCheckerLink]) {
    for (const input of [form, { ...form, botCheck }])
      expect(await failureOf(call(endpoint, input))).toMatchObject({ status: 403, code: 'bot_check_required' });
  }
  expect(await empty.outbox()).toEqual([]);
  expect(await empty.visit(mailCheckerLink, form)).toEqual({ canSendMail: false });
});
