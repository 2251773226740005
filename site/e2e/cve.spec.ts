import { sampleCveFiles } from '../../api/src/features/setup/sample-cves.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

test('an analyst looks up a product and version, opens a CVE, watches the product and gets findings', async ({
  page,
  sandbox,
}) => {
  const { button, field } = toolsFor(page);
  const rows = page.locator('tbody tr');
  await sandbox.createOrganisation('Satu', 'a@satu.test');
  await sandbox.serve();
  await page.goto(`${sandbox.origin}/login`);
  await signIn(page, 'a@satu.test');
  await page.goto(`${sandbox.origin}/dashboard/cve`);
  await expect(page.getByText('Belum ada sumber untuk modul ini')).toBeVisible();

  for (const { format, text } of sampleCveFiles()) await sandbox.run(['import', format, sandbox.write(format, text)]);
  await button('Cari').click();
  await expect(rows.first()).toContainText(/CVE-2099-1001.*Ransomware/);
  await expect(page.getByText('not endorsed or certified by the NVD')).toBeVisible();

  await field('Vendor').fill('tiada');
  await button('Cari').click();
  await expect(page.getByText('Vendor CVE tidak ditemukan.')).toBeVisible();
  await field('Vendor').fill('Contoh');
  await field('Produk').fill('gat');
  await expect(page.locator('datalist option[value=gateway]')).toBeAttached();
  await field('Produk').fill('gateway');
  await field('Versi').fill('4.9');
  await page.keyboard.press('Enter');
  await expect(rows).toHaveText([/CVE-2099-1001/, /CVE-2099-1005/]);
  await button('Pantau produk ini').click();
  await expect(button('Berhenti memantau Contoh gateway')).toBeVisible();
  await inspect(page, 'cve');

  await field('Eksploitasi').selectOption('kev');
  await expect(rows).toHaveCount(1);
  await button('Ekspor').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  expect((await download).suggestedFilename()).toBe('ronda-cve.csv');

  await sandbox.run(['patrol']);
  await page.goto(`${sandbox.origin}/dashboard/findings`);
  await button('CVE-2099-1001 pada Contoh gateway').click();
  await page.getByRole('link', { name: 'CVE-2099-1001' }).click();
  const detail = page.getByRole('dialog', { name: 'CVE-2099-1001' });
  await expect(detail).toContainText('< 4.11');
  await expect(detail).toContainText('hxxps://vendorcontoh[.]example/advisories/1');
  await inspect(page, 'cve-detail');

  await button('Tutup').click();
  await button('Berhenti memantau Contoh gateway').click();
  await expect(page.getByText('Isi vendor atau produk di atas')).toBeVisible();
});
