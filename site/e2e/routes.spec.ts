// The site's addresses, over plain HTTP, and the rules that only a form or a stylesheet holds.

import { completeSetup } from '#shared/contract/setup.ts';
import { asVisitor, signedIn } from '#test/client.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { expect, signIn, test, toolsFor } from './support.ts';

const EMAIL = 'a@pusat.test';

/** Each page's layout, and its title in English and in Indonesian. */
const pages = [
  ['/', 'default', 'Data-breach early warning', 'Peringatan dini kebocoran data'],
  ['/mail-breach', 'default', 'Find out what has leaked', 'Cari tahu data Anda yang bocor'],
  ['/privacy-policy', 'default', 'Privacy policy', 'Kebijakan privasi'],
  ['/terms-and-condition', 'default', 'Terms and conditions', 'Syarat dan ketentuan'],
  ['/publication', 'default', 'Publications', 'Publikasi'],
  ['/publication/category-2', 'default', 'Regulation', 'Regulasi'],
  ['/publication/first-72-hours-uu-pdp', 'default', '72 hours', '72 jam'],
  ['/login', 'blank', 'Sign in', 'Masuk'],
  ['/verify-forgot-totp', 'blank', 'Sign in', 'Masuk'],
  ['/forgot-password', 'blank', 'Forgot password', 'Lupa kata sandi'],
  ['/reset-password', 'blank', 'Reset password', 'Atur ulang kata sandi'],
  ['/getting-start', 'blank', 'Set up Ronda', 'Siapkan Ronda'],
  ['/dashboard', 'dashboard', 'Overview', 'Ringkasan'],
  ['/dashboard/cve', 'dashboard', 'CVE Feeds', 'Feed CVE'],
  ['/dashboard/users', 'dashboard', 'Team', 'Tim'],
  ['/dashboard/open-api', 'dashboard', 'Open API', 'Open API'],
  ['/dashboard/osint', 'dashboard', 'OSINT', 'OSINT'],
  ['/dashboard/cyber-patrol', 'dashboard', 'Cyber patrol', 'Patroli siber'],
  ['/dashboard/cyber-patrol/7', 'dashboard', 'Cyber patrol', 'Patroli siber'],
  ['/dashboard/cyber-patrol/target-keyword', 'dashboard', 'Target keywords', 'Kata kunci target'],
  ['/dashboard/cyber-patrol/threat-detector', 'dashboard', 'Threat detector', 'Detektor ancaman'],
  ['/dashboard/attack-surface', 'dashboard', 'Attack surface', 'Attack surface'],
  ['/dashboard/dark-web', 'dashboard', 'Dark web search', 'Pencarian dark web'],
  ['/dashboard/settings', 'dashboard', 'Your account', 'Akun Anda'],
  ['/dashboard/settings/activity', 'dashboard', 'Activity log', 'Log aktivitas'],
  ['/dashboard/settings/subscription', 'dashboard', 'Subscription', 'Langganan'],
  ['/dashboard/settings/subscription/cyber-patrol', 'dashboard', 'Cyber Patrol', 'Patroli Siber'],
  ['/dashboard/settings/subscription/data-breach-alert', 'dashboard', 'Data Breach Alert', 'Peringatan Kebocoran'],
  ['/dashboard/settings/subscription/attack-surface-monitoring', 'dashboard', 'Attack Surface', 'Pemantauan Attack'],
  ['/dashboard/breach-alert', 'dashboard', 'Breach alert', 'Peringatan kebocoran'],
  ['/dashboard/breach-alert/settings', 'dashboard', 'Alert settings', 'Pengaturan peringatan'],
  ['/dashboard/breach-alert/target-email', 'dashboard', 'Target emails', 'Email target'],
  ['/dashboard/threat-feeds', 'dashboard', 'Malware Feeds', 'Feed Malware'],
  ['/dashboard/threat-feeds/7', 'dashboard', 'Indicator', 'Indikator'],
  ['/dashboard/phishing-feed', 'dashboard', 'Phishing Feeds', 'Feed Phishing'],
];

/** Where a member is sent. */
const redirects = [
  ['/login', '/dashboard'],
  ['/verify-forgot-totp', '/dashboard'],
  ['/dashboard/teams?query=a', '/dashboard/users?query=a'],
  ['/dashboard/api-documentation', '/dashboard/open-api'],
  ['/dashboard/log-activity', '/dashboard/settings/activity'],
  ['/dashboard/cyber-patrol/patrol-7?run=2', '/dashboard/cyber-patrol/7?run=2'],
];

const NOT_FOUND = ['Page Not Found', 'The page you are looking for may have been moved or deleted.'];
const errorPages = [
  ['/tiada', 404, ...NOT_FOUND],
  ['/publication/tiada', 404, ...NOT_FOUND],
  ['/publication/category-9', 404, ...NOT_FOUND],
  ['/100%', 400, 'Access Denied', "You don't have permission to access and view this page."],
];

let ronda;
let member;
test.beforeAll(async () => {
  ronda = await createSandbox();
  const [, token] = /#\w+=(\S+)/.exec((await ronda.serve()).output.stdout);
  const account = { name: 'Operator', email: EMAIL, password: PASSWORD, locale: 'en' };
  await asVisitor(ronda.origin, completeSetup, {
    token,
    ...account,
    organisationName: 'Pusat',
    domains: ['pusat.test'],
  });
  member = { authorization: `Bearer ${(await signedIn(ronda.origin, EMAIL)).token}` };
});
test.afterAll(() => ronda[Symbol.asyncDispose]());

async function get(path, headers = {}) {
  const response = await fetch(ronda.origin + path, { headers, redirect: 'manual' });
  const html = (await response.text()).replaceAll('&#39;', "'");
  return { status: response.status, location: response.headers.get('location'), html };
}

const under = (prefix, path) => (prefix && path === '/' ? prefix : prefix + path);
const layoutOf = (html) =>
  html.includes('id="sidebar"') ? 'dashboard' : html.includes('<footer') ? 'default' : 'blank';

for (const prefix of ['', '/id', '/en']) {
  const language = prefix === '/en' ? 'en' : 'id';
  const home = language === 'en' ? '/en' : '';

  test(`under "${prefix}", each page has its language, title and layout, and the dashboard needs a sign-in`, async () => {
    for (const [path, layout, english, indonesian] of pages) {
      const isPrivate = layout === 'dashboard';
      const { status, html } = await get(under(prefix, path), isPrivate ? member : {});
      expect
        .soft([status, layoutOf(html), /<html lang="(\w+)"/.exec(html)?.[1]], path)
        .toEqual([200, layout, language]);
      expect.soft(/<title>(.*?)<\/title>/.exec(html)?.[1], path).toContain(language === 'en' ? english : indonesian);
      if (isPrivate)
        expect.soft((await get(prefix + path)).location, path).toBe(`${home}/login?next=${encodeURIComponent(path)}`);
    }
    for (const [path, destination] of redirects)
      expect.soft((await get(prefix + path, member)).location, path).toBe(home + destination);
  });
}

test('an error page has its status, its words and a way back', async () => {
  for (const [path, status, ...words] of errorPages) {
    const page = await get(`/en${path}`);
    expect.soft(page.status, path).toBe(status);
    for (const text of ['Oops!', 'Back to the homepage', ...words])
      expect.soft(page.html.includes(text), `${path}: ${text}`).toBe(true);
  }
  expect((await get('/500')).html).toMatch(/Oops!.*terjadi sesuatu yang tidak terduga.*Silakan kembali lagi nanti/s);
  for (const path of ['/dashboard/tiada', '/dashboard/cyber-patrol/patrol-x']) {
    const { status, html } = await get(`/en${path}`, member);
    expect
      .soft([status, ...[...NOT_FOUND, 'Back to the dashboard'].map((text) => html.includes(text))], path)
      .toEqual([404, true, true, true]);
  }
});

test('a form says what is wrong before anything is sent, in the house style', async ({ page }) => {
  const { button, field } = toolsFor(page);
  const snackbar = page.locator('.snackbar');
  const fieldError = page.locator('.field-error');
  const choose = (name) =>
    page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: Buffer.from('x') });
  await page.goto(`${ronda.origin}/en/login?next=/dashboard/operator/sources`);
  await button('Sign in').click();
  await expect(fieldError).toHaveText(['Email is required', 'This field is required']);
  await expect(snackbar).toContainText('Form not filled');
  await expect(snackbar).toHaveCSS('max-width', '400px');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(19, 24, 38)');
  await expect(page.locator('.card')).toHaveCSS('background-color', 'rgb(30, 39, 57)');
  await expect(button('Sign in')).toHaveCSS('background-color', 'rgb(0, 198, 255)');
  await expect(button('Sign in')).toHaveCSS('text-transform', 'capitalize');
  await signIn(page, EMAIL);

  const sent = [];
  page.on('request', (request) => request.method() === 'GET' || sent.push(request.url()));
  await button('Import file').click();
  await button('Import').click();
  await expect(fieldError).toHaveText('A file is required');
  await choose('log.rar');
  await button('Import').click();
  await expect(page.getByRole('dialog')).toContainText('log.rar (1 KB)');
  await expect(fieldError).toContainText('Only files with the following types are allowed: txt, csv');

  await page.goto(`${ronda.origin}/en/dashboard/settings/activity?from=2026-01-02`);
  await expect(fieldError).toHaveText('Please select start and end date');
  await field('To').fill('2026-01-01');
  await expect(fieldError).toHaveText('Start date must be before end date');

  await page.goto(`${ronda.origin}/en/dashboard/settings`);
  await field('New password').fill('tujuh-7');
  await button('Change password').click();
  await expect(fieldError).toContainText(['Password must be at least 8 characters', 'Passwords do not match']);
  expect(sent).toEqual([]);
});
