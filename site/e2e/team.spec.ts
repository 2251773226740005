import { authenticatorCode, signedIn } from '#test/client.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { startHttp, startSmtp } from '#test/servers.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

async function serveWithMail(sandbox, settings = {}) {
  const smtp = await startSmtp();
  await sandbox.createOrganisation('PT Satu', 'pemilik@satu.test', '--locale', 'en');
  await sandbox.serve([], { SMTP_URL: smtp.url, ...settings });
  /** Waits for the next unread mail to an address with a link to `path`, and returns the link. */
  async function mailedLink(address, path) {
    const linkIn = (mail) => mail.recipients[0] === address && new RegExp(`\\S+/${path}#\\S+`).exec(mail.text)?.[0];
    await expect.poll(() => smtp.mails.some(linkIn)).toBe(true);
    return linkIn(smtp.mails.splice(smtp.mails.findIndex(linkIn), 1)[0]);
  }
  return { mailedLink, close: smtp[Symbol.dispose] };
}

test('a member is invited by mail, others by file, and ownership is handed over', async ({
  page,
  browser,
  sandbox,
}) => {
  const { mailedLink, close } = await serveWithMail(sandbox);
  const { button, field, choose } = toolsFor(page);
  await page.goto(`${sandbox.origin}/en/dashboard/teams`);
  await signIn(page, 'pemilik@satu.test');
  await button('Invite').click();
  await button('Send invitation').click();
  await expect(page.getByText('user cannot be empty')).toBeVisible();
  await field('Email addresses').fill('anggota@satu.test');
  await field('Role').selectOption('editor');
  await button('Send invitation').click();

  const guest = await (await browser.newContext()).newPage();
  await guest.goto(await mailedLink('anggota@satu.test', 'getting-start'));
  await expect(guest.getByText('Join PT Satu as anggota@satu.test')).toBeVisible();
  await guest.getByLabel('Full name').fill('Anggota Uji');
  await guest.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await guest.getByLabel('Repeat the password').fill(PASSWORD);
  await inspect(guest, 'invitation');
  await guest.getByRole('button', { name: 'Join' }).click();
  await guest.waitForURL('**/en/dashboard');
  expect((await guest.goto(`${sandbox.origin}/en/dashboard/users`)).status()).toBe(403);

  await button('Import file').click();
  // The preview of a file that was chosen by mistake comes only after the right one's, and must not be what is invited.
  const mistake = Promise.withResolvers();
  await page.route('**/team/import-preview', (route) => mistake.resolve(route), { times: 1 });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'salah.csv', mimeType: 'text/csv', buffer: Buffer.from('Nama;Surel') });
  const late = await mistake.promise;
  await page.locator('input[type=file]').setInputFiles({
    name: 'tim.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('Nama;Surel\r\nSatu;x1@satu.test\r\nDua;bukan\r\nTiga;x2@satu.test\r\n'),
  });
  await expect(page.getByText('Invalid Format at row 3, column B')).toBeVisible();
  await late.fulfill({ json: { rows: [], errors: [] } });
  await inspect(page, 'team-import');
  await button('Invite 2 people').click();
  await expect(page.getByText('4 results')).toBeVisible();
  for (const email of ['x1@satu.test', 'x2@satu.test'])
    await page.getByRole('row', { name: email }).locator('.checkbox').click();
  await inspect(page, 'team');
  await button('Delete 2 selected').click();
  await page.getByRole('dialog').getByRole('textbox').fill('x');
  await button('Delete').click();
  await expect(page.getByText('Please type "DELETE" to confirm your action')).toBeVisible();
  await page.getByRole('dialog').getByRole('textbox').fill('DELETE');
  await button('Delete').click();
  await expect(page.getByText('2 results')).toBeVisible();

  await choose('Anggota Uji', 'Role and permissions');
  await page.getByText('Unmask passwords').click();
  await inspect(page, 'team-permissions');
  await button('Save').click();
  await choose('Anggota Uji', 'Transfer ownership');
  await field('Your role afterwards').selectOption('viewer');
  await field('Current password').fill(PASSWORD);
  await inspect(page, 'team-transfer');
  await button('Transfer ownership').click();
  await page.waitForURL('**/en/dashboard');
  await expect(page.getByRole('link', { name: 'Team', includeHidden: true })).toHaveCount(0);
  await guest.reload();
  await expect(guest.getByRole('row', { name: 'Anggota Uji' })).toContainText('Owner');
  await expect(guest.getByRole('row', { name: 'pemilik@satu.test' })).toContainText('Viewer');
  await guest.context().close();
  close();
});

test('two-factor is required, set up, used, recovered and reset; then the password is', async ({ page, sandbox }) => {
  const { mailedLink, close } = await serveWithMail(sandbox);
  const { button, field } = toolsFor(page);
  const email = 'pemilik@satu.test';
  async function reachCodeStep() {
    await page.context().clearCookies();
    await page.goto(`${sandbox.origin}/en/login`);
    await field('Email').fill(email);
    await field('Password').fill(PASSWORD);
    await button('Sign in').click();
    await expect(field('Code')).toBeFocused();
  }

  await page.goto(`${sandbox.origin}/en/dashboard/users`);
  await signIn(page, email);
  await page.getByText('Require two-factor for every member').click();
  await page.waitForURL('**/en/dashboard/settings');
  await button('Set up two-factor').click();
  await page.getByRole('dialog').getByLabel('Current password').fill(PASSWORD);
  await button('Continue').click();
  const key = await page.locator('.indicator code').innerText();
  await inspect(page, 'two-factor-enrol');
  await field('Code').fill(authenticatorCode(key));
  await button('Confirm').click();
  const [recoveryCode] = (await page.locator('pre').innerText()).split('\n');
  await inspect(page, 'two-factor-codes');
  await button('I have saved them').click();
  await expect(page.getByText('10 recovery codes left')).toBeVisible();

  for (const code of [authenticatorCode(key, 1), recoveryCode]) {
    await reachCodeStep();
    await field('Code').fill(code);
    await button('Sign in').click();
    await page.waitForURL('**/en/dashboard');
  }
  await reachCodeStep();
  await field('Code').fill(recoveryCode);
  await button('Sign in').click();
  await expect(page.locator('.snackbar')).toHaveText('The code is wrong, or has been used.');
  await inspect(page, 'sign-in-code');
  await button('I have lost both').click();
  await page.goto(await mailedLink(email, 'verify-forgot-totp'));
  await button('Reset two-factor').click();
  await page.getByRole('link', { name: 'Back to the sign-in' }).and(page.locator('[role=status] a')).click();

  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await page.waitForURL('**/forgot-password');
  await field('Email').fill(email);
  await button('Send link').click();
  await page.goto(await mailedLink(email, 'reset-password'));
  await field('New password').fill('sandi-baru-7-ronda');
  await field('Repeat the password').fill('sandi-baru-7-ronda');
  await inspect(page, 'reset-password');
  await button('Save').click();
  await expect(page.getByText('Your password has been changed')).toBeVisible();

  // After enough failures the sign-in passes the bot check by itself.
  for (let n = 0; n < 6; n++) await signedIn(sandbox.origin, `u${n}@satu.test`).catch(() => {});
  await page.goto(`${sandbox.origin}/login`);
  await signIn(page, email, 'sandi-baru-7-ronda');
  await expect(page.getByText('Your organisation requires two-factor')).toBeVisible();
  close();
});

test("with Turnstile's keys set, the page may load its script, and sends its answer", async ({ page, sandbox }) => {
  const script =
    'window.turnstile = { render(_, options) { this.options = options }, execute(_, { action }) { this.options.callback([this.options.sitekey, this.options.size, action].join()) } }';
  const answers = [];
  const turnstile = await startHttp(async (request, response) => {
    if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/javascript' }).end(script);
    answers.push(JSON.parse(Buffer.concat(await request.toArray())).response);
    response.end('{"success":true}');
  });
  await sandbox.serve([], {
    TURNSTILE_SITE_KEY: 'situs',
    TURNSTILE_SECRET_KEY: 'rahasia',
    TURNSTILE_URL: turnstile.url,
    RONDA_ALLOW_NETWORKS: '127.0.0.1',
  });
  await page.goto(`${sandbox.origin}/forgot-password`);
  await page.getByLabel('Email').fill('a@satu.test');
  await inspect(page, 'forgot-password');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Jika a@satu.test memiliki akun')).toBeVisible();
  expect(answers).toEqual(['situs,invisible,forgot-password']);
  turnstile[Symbol.dispose]();
});
