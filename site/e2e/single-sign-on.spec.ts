import { beginTwoFactor, confirmTwoFactor } from '#shared/contract/account.ts';
import { updateConnection } from '#shared/contract/connections.ts';
import { completeSetup } from '#shared/contract/setup.ts';
import { asVisitor, authenticatorCode, signedIn } from '#test/client.ts';
import { CLIENT, startProvider } from '#test/openid-provider.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

const OWNER = 'pemilik@satu.test';

test('an owner sets single sign-on up, tests it, and signs in through it', async ({ page, sandbox }) => {
  const { origin } = sandbox;
  const { output } = await sandbox.serve([], { RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  await expect.poll(() => output.stdout + output.stderr).toMatch(/getting-start#/);
  const token = /getting-start#\w+=(\S+)/.exec(output.stdout + output.stderr)[1];
  const operator = { name: 'Operator', email: 'operator@pusat.test', password: PASSWORD };
  await asVisitor(origin, completeSetup, { token, ...operator, organisationName: 'Pusat', domains: ['pusat.test'] });
  await (await signedIn(origin, operator.email))(updateConnection, { id: 'single-sign-on', enabled: true });
  await sandbox.createOrganisation('PT Satu', OWNER, '--verified-domain', 'satu.test');

  const { button, field } = toolsFor(page);
  await page.goto(`${origin}/en/dashboard/settings/single-sign-on`);
  await signIn(page, OWNER);
  const redirectUri = await page.getByText(/\/callback$/).innerText();
  const provider = await startProvider([redirectUri], { 'u-1001': { email: OWNER, email_verified: true } });
  async function enterAtProvider() {
    await page.locator('[name=subject]').fill('u-1001');
    await button('Enter').click();
  }

  await button('Set provider').click();
  await field('Issuer').fill(provider.url);
  await field('Client ID').fill(CLIENT.clientId);
  await field('Client secret').fill(CLIENT.clientSecret);
  await field('Your Ronda password').fill(PASSWORD);
  await button('Save').click();
  await button('Run test').click();
  await enterAtProvider();
  await expect(page.getByText(`The test passed. This identity matches the member ${OWNER}.`)).toBeVisible();
  await field('Way of signing in').selectOption('allowed');
  await button('Save').click();
  await expect(page.getByText('Changes saved.')).toBeVisible();

  const owner = await signedIn(origin, OWNER);
  const { key } = await owner(beginTwoFactor, { currentPassword: PASSWORD });
  await owner(confirmTwoFactor, { code: authenticatorCode(key) });
  await page.context().clearCookies();
  await page.goto(`${origin}/dashboard/settings/single-sign-on`);
  await button('Gunakan single sign-on').click();
  await field('Email').fill(OWNER);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Deny' }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'Proses masuk dibatalkan' })).toBeVisible();
  await inspect(page, 'single-sign-on-denied');

  await field('Email').fill(OWNER);
  await page.keyboard.press('Enter');
  await enterAtProvider();
  await button('Saya kehilangan keduanya').click();
  await expect(field('Kata sandi')).toBeVisible();
  await button('Kembali').click();
  await field('Kode').fill(authenticatorCode(key, 1));
  await page.keyboard.press('Enter');
  await page.waitForURL(`${origin}/dashboard/settings/single-sign-on`);
  await expect(page.getByRole('row', { name: OWNER })).toContainText('u-1001');
  await page.getByRole('table').scrollIntoViewIfNeeded();
  await inspect(page, 'single-sign-on');
  provider[Symbol.dispose]();
});
