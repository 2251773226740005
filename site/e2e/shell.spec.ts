import { openFromMenu } from './menu.ts';
import { expect, inspect, signIn, signInToDemo, test } from './support.ts';

test('sample data is mailed to the outbox, opens from the narrow menu, and goes in one step', async ({
  page,
  sandbox,
}) => {
  const demo = await signInToDemo(page, sandbox, '/en');
  await page.setViewportSize({ width: 390, height: 900 });
  await page.getByRole('button', { name: 'Open the menu' }).click();
  await openFromMenu(page, 'Outbox');
  await page.getByRole('button', { name: 'Read' }).click();
  await expect(page.getByRole('dialog')).toContainText(/\[Ronda\] \(Data contoh\) .*Paparan terdahulu/s);
  await inspect(page, 'outbox-mail');

  await page.goto(`${sandbox.origin}/en/dashboard`);
  await page.getByRole('button', { name: 'Remove sample data' }).click();
  await expect(page.getByRole('region', { name: 'Get started' })).toBeVisible();
  await expect(page.locator('.widget:visible h2')).toHaveText(['Quota']);
  await inspect(page, 'overview-empty');
  await demo.stop();
});

test('pages follow the session, the role and the language', async ({ page, sandbox }) => {
  await sandbox.createOrganisation('Satu', 'a@satu.test', '--requests', '0');
  await sandbox.serve();
  const visit = async (path) => (await page.goto(sandbox.origin + path)).status();
  const address = () => page.url().slice(sandbox.origin.length);

  await test.step('a visitor is led through the sign-in and back', async () => {
    expect(await visit('/en/tiada')).toBe(404);
    await expect(page.getByRole('link', { name: 'Back to the homepage' })).toBeVisible();
    await visit('/en/dashboard/log-activity');
    await page.locator('[name=email]').fill('a@satu.test');
    await page.locator('[name=password]').fill('salah');
    await page.keyboard.press('Enter');
    await expect(page.locator('.snackbar')).toHaveText('The email or password is wrong.');
    await page.context().clearCookies();
    await signIn(page, 'a@satu.test');
    expect(address()).toBe('/en/dashboard/settings/activity');
    await visit('/verify-forgot-totp');
    expect(address()).toBe('/dashboard');
  });

  await test.step('errors have their status, their words and a way back', async () => {
    expect(await visit('/en/dashboard/operator/sources')).toBe(403);
    await expect(page.getByRole('main')).toContainText(
      "Oops! Access Denied You don't have permission to access and view this page. Back to the dashboard",
      { useInnerText: true, ignoreCase: true },
    );
    await inspect(page, 'forbidden');
    for (const path of ['/dashboard/tiada', '/xx/dashboard', '/xx/privacy-policy']) {
      expect(await visit(path)).toBe(404);
      await expect(page.getByRole('link', { name: 'Kembali ke dasbor' })).toBeVisible();
    }
    await visit('/en/dashboard/dark-web');
    await page.getByLabel('Search for').fill('example.com');
    await page.keyboard.press('Enter');
    await page.getByText('I am authorised').click();
    await page.getByRole('button', { name: 'Continue' }).click();
    await expect(page.locator('.snackbar')).toHaveText('Currently, you do not have quota on this feature');
  });

  await test.step('the language switch keeps the filters, and the home page remembers it for a year', async () => {
    await visit('/id/dashboard/findings?severity=low');
    await page.getByRole('link', { name: 'English' }).click();
    await page.waitForURL('**/en/dashboard/findings?severity=low');
    const cookie = (await page.context().cookies()).find(({ name }) => name === 'ronda_locale');
    expect(Math.round((cookie.expires - Date.now() / 1000) / 86_400)).toBe(365);
    await visit('/');
    expect(address()).toBe('/en');
  });

  await test.step('a session that ends leads to the sign-in, which says why', async () => {
    await visit('/en/dashboard/findings');
    await expect(page.getByText('No findings match')).toBeVisible();
    await page.context().clearCookies();
    await page.getByLabel('Severity').selectOption('high');
    await expect(page.locator('.snackbar')).toHaveText('User access is expired, please login again.');
    await visit('/login?next=//lain.example');
    await signIn(page, 'a@satu.test');
    expect(address()).toBe('/dashboard');
  });
});

test('pages rendered together each keep their language, and none can be framed', async ({ sandbox }) => {
  await sandbox.serve();
  const paths = Array.from({ length: 60 }, (_, n) => ['/login', '/en/login', '/id/login'][n % 3]);
  const pages = await Promise.all(paths.map(async (path) => (await fetch(sandbox.origin + path)).text()));
  expect(pages.map((html) => /<h1>(.*?)<\/h1>/.exec(html)[1])).toEqual(
    paths.map((path) => (path.startsWith('/en') ? 'Sign in' : 'Masuk')),
  );
  for (const path of ['/', '/login', '/tiada']) {
    const response = await fetch(sandbox.origin + path);
    expect(response.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
    expect(response.headers.get('content-security-policy') + (await response.text())).toContain(
      "script-src 'self' 'sha256-",
    );
  }
});
