import { readFileSync } from 'node:fs';
import { startHttp } from '#test/servers.ts';
import { expect, inspect, signInToDemo, test, toolsFor } from './support.ts';

test('the operator imports, edits and removes a breach, and collects a listed page', async ({ page, sandbox }) => {
  const site = await startHttp((_request, response) => response.end('<title>Pasar</title>Halo'));
  sandbox.env.RONDA_ALLOW_NETWORKS = '127.0.0.1';
  await signInToDemo(page, sandbox, '/en');
  const { button, field } = toolsFor(page);
  const drawer = (name) => page.getByRole('dialog', { name, exact: true });
  const chooseFile = () =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'toko.txt', mimeType: 'text/plain', buffer: Buffer.from('a@example.org:x\nrusak') });
  await page.goto(`${sandbox.origin}/en/dashboard/operator/sources`);

  await test.step('cancel an upload that is being sent', async () => {
    await page.route('**/operator/imports', () => {});
    await button('Import file').click();
    await chooseFile();
    await button('Import').click();
    await expect(page.getByText('Sending the file')).toBeVisible();
    await button('Cancel').click();
    await expect(page.getByText('The upload was cancelled.')).toBeVisible();
    await page.unrouteAll();
  });

  await test.step('import a breach, read its report, and remove it', async () => {
    await button('Import file').click();
    await chooseFile();
    await field('Breach date').fill('2025-01-02');
    await button('Import').click();
    await expect(page.getByText('A breach needs a name')).toBeVisible();
    await field('Source name').fill('Toko Uji');
    await field('Details').fill('Dari forum');
    await button('Import').click();
    await button('Toko Uji').click();
    await expect(drawer('Toko Uji').getByRole('row', { name: 'toko.txt 2' })).toContainText('no colon');
    await expect(field('Details')).toHaveValue('Dari forum');
    await field('Compromised data').fill('Passwords');
    await button('Save').click();
    await expect(page.getByText('Changes saved.')).toBeVisible();
    await inspect(page, 'sources-dataset');
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download CSV').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('"toko.txt","2"');
    await button('Remove data').click();
    await button('Remove').click();
    await expect(page.getByText('Toko Uji')).toHaveCount(0);
  });

  await test.step('list a page, and block another', async () => {
    await button('Blocklist').click();
    await field('Hosts and addresses').fill(`${site.url}/terlarang`);
    await button('Save').click();
    await button('Listed pages').click();
    await field('What to fetch').fill(`${site.url}/\nbukan alamat`);
    await button('Save').click();
    await expect(drawer('Listed pages').locator('.field-error')).toContainText('Line 2 is not an entry');
    await field('What to fetch').fill(`${site.url}/\n${site.url}/terlarang`);
    await button('Save').click();
    await expect(drawer('Listed pages').locator('.field-error')).toHaveCount(0);
    await page.getByText('Switch on, and accept the terms').click();
    await expect(drawer('Listed pages')).toContainText('the address is on the blocklist');
    await expect(drawer('Listed pages')).toContainText('1 added');
    await page.keyboard.press('Escape');
    await page.getByRole('row', { name: 'CISA KEV' }).scrollIntoViewIfNeeded();
    await inspect(page, 'sources');
  });

  await test.step('set a retention period', async () => {
    await button('Retention').click();
    await field('Pages').fill('30');
    await inspect(page, 'sources-retention');
    await button('Save').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await button('Retention').click();
    await expect(field('Pages')).toHaveValue('30');
  });
  site[Symbol.dispose]();
});
