import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { post } from '#test/fixtures.ts';
import { pdfPages } from '#test/pdf.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

test("an owner issues a report whose figures are the inbox's", async ({ page, sandbox }) => {
  const { button, field } = toolsFor(page);
  const rows = page.locator('main tbody tr');
  const logins = ['ani', 'budi', 'citra'].map((name) => `${name}@satu.example:Sandi-${name}-77`).join('\n');
  const claims = JSON.stringify([post('Satu', { website: 'satu.example' })]);
  await sandbox.createOrganisation('Satu', 'a@satu.test', '--verified-domain', 'satu.example');
  await Promise.all([
    sandbox.run(['import', 'combo', sandbox.write('combo.txt', logins)]),
    sandbox.run(['import', 'ransomlook', sandbox.write('posts.json', claims)]),
  ]);
  await Promise.all([sandbox.run(['patrol']), sandbox.serve()]);
  await page.goto(`${sandbox.origin}/login`);
  await signIn(page, 'a@satu.test');

  await page.goto(`${sandbox.origin}/dashboard/reports`);
  const found = page.getByRole('link', { name: 'Temuan periode ini 4' });
  await expect(found).toBeVisible();
  await inspect(page, 'reports-figures');
  await page.getByRole('row', { name: 'Kredensial bocor' }).getByRole('link', { name: '3' }).last().click();
  await page.waitForURL(/findings\?.*kind=leaked-credential/);
  await expect(rows).toHaveCount(3);
  await page.goBack();
  await found.click();
  await page.waitForURL(/findings\?/);
  await expect(rows).toHaveCount(4);
  const inInbox = [];
  for (const severity of ['Kritis', 'Tinggi', 'Sedang', 'Rendah'])
    inInbox.push(await rows.filter({ has: page.getByText(severity, { exact: true }) }).count());

  await page.goBack();
  await field('Periode').selectOption('lastYear');
  await expect(page.getByText('tidak semuanya terpantau')).toBeVisible();
  await page.getByRole('link', { name: 'Temuan periode ini 0' }).click();
  await expect(page.locator('main .empty-state')).toBeVisible();
  await page.goBack();
  await field('Periode').selectOption('thisMonth');
  await field('Bahasa').selectOption('en');
  await button('Terbitkan laporan').click();

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Unduh laporan' }).click();
  const pdf = readFileSync(await (await downloading).path());
  const text = (await pdfPages(pdf)).join(' ');
  expect(text).toContain(`All found in the period ${inInbox.join(' ')} 4`);
  expect(text).not.toMatch(/Sandi-|citra/);
  await expect(rows).toContainText([hash('sha256', pdf)]);
  await inspect(page, 'reports-issued');

  await page.getByText('Kirim laporan lewat email setiap bulan').click();
  await expect(page.getByText('Laporan bulanan tidak diterbitkan')).toBeVisible();
});
