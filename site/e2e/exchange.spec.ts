import { readFileSync } from 'node:fs';
import { expect, inspect, signIn, test } from './support.ts';

test('the feeds screen gives the addresses, the counts and a bundle', async ({ page, sandbox }) => {
  await sandbox.createOrganisation('Bank Contoh', 'ciso@example.com');
  const list = sandbox.write('list.txt', 'jahat.example\nwww.example.com\nduckdns.org');
  await Promise.all([sandbox.serve(), sandbox.run(['import', 'phishing-database', list])]);
  await page.goto(`${sandbox.origin}/en/login`);
  await signIn(page, 'ciso@example.com');
  await page.goto(`${sandbox.origin}/en/dashboard/open-api/feeds`);
  await expect(page.getByText(`${sandbox.origin}/taxii2/root/`)).toBeVisible();

  const card = page.getByRole('article', { name: 'Threat feed indicators' });
  await expect(card.getByText('Left out: shared host')).toBeVisible();
  const download = page.waitForEvent('download');
  await card.getByRole('button').click();
  const { objects } = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
  expect(objects.map(({ name }) => name)).toEqual(['jahat.example', 'www.example.com']);
  await expect(card.locator('strong')).toHaveText('2');

  await page.getByRole('tab', { name: 'Firewall' }).click();
  await expect(page.getByRole('row', { name: 'Domains' })).toContainText('/feeds/blocklists/domains.txt');
  await inspect(page, 'exchange');
});
