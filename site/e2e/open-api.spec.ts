import { PASSWORD } from '#test/sandbox.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

test('an owner makes a key, tries it in the reference, and revokes it', async ({ page, sandbox }) => {
  const { button, field } = toolsFor(page);
  await sandbox.createOrganisation('Bank Contoh', 'ciso@example.com');
  await sandbox.serve();
  await page.goto(`${sandbox.origin}/en/login`);
  await signIn(page, 'ciso@example.com');
  await page.goto(`${sandbox.origin}/en/dashboard/api-documentation`);
  await expect(page.getByText('No keys yet')).toBeVisible();

  await button('Create key').click();
  await field('Name').fill('Wazuh');
  await field('Your password').fill(PASSWORD);
  await inspect(page, 'open-api-create');
  await page.keyboard.press('Enter');
  const secret = await page.getByRole('dialog', { name: 'Your new key' }).locator('code').innerText();
  await button('Close').click();

  await page.getByRole('link', { name: 'Reference' }).click();
  await expect(page.locator('astro-island[ssr], .skeleton')).toHaveCount(0);
  await field('Find an endpoint').fill('findings');
  await inspect(page, 'open-api-reference');
  await page.getByRole('button', { name: '/findings/changes' }).click();
  await field('limit').fill('5');
  await field('API key (optional)').fill(secret);
  await button('Send').click();
  await expect(page.getByRole('region', { name: 'Response: 200' })).toContainText('"nextCursor": "0"');
  await expect(page.getByRole('region', { name: 'curl' })).toContainText('/findings/changes?limit=5');
  await inspect(page, 'open-api-try');

  // The key has no scope to export. The person has.
  await button('Close').click();
  await page.getByRole('button', { name: '/findings/export' }).click();
  await button('Send').click();
  await expect(page.getByRole('region', { name: 'Response: 403' })).toContainText('permission_denied');
  await field('API key (optional)').clear();
  const [download] = await Promise.all([page.waitForEvent('download'), button('Send').click()]);
  expect(download.suggestedFilename()).toBe('ronda-findings.csv');
  expect(page.url()).not.toContain(secret);

  await page.goto(`${sandbox.origin}/dashboard/open-api`);
  await expect(page.getByRole('row', { name: 'Wazuh' })).toContainText('127.0.0.1');
  await expect(page.locator('body')).not.toContainText(secret);
  await inspect(page, 'open-api-keys');
  await page.getByRole('row', { name: 'Wazuh' }).getByRole('button').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^(Cabut|Revoke)$/ })
    .click();
  await expect(page.getByRole('row', { name: 'Wazuh' })).toContainText(/Dicabut|Revoked/);
});
