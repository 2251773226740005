import { readFileSync } from 'node:fs';
import { expect, inspect, signInToDemo, test, toolsFor } from './support.ts';

test('the demo has results in all nine modules, which open, pivot, export and are remembered', async ({
  page,
  sandbox,
}) => {
  const demo = await signInToDemo(page, sandbox);
  const { button, field } = toolsFor(page);
  const drawer = page.getByRole('dialog');
  const pick = (module) => page.locator('.module-tiles').getByText(module, { exact: true }).click();
  const searchFor = async (query) => {
    await field('Yang dicari').fill(query);
    await button('Cari').click();
  };
  const agree = async () => {
    await page.getByText('Saya berwenang').click();
    await button('Lanjutkan').click();
  };
  const savedFile = async (start) => {
    const download = page.waitForEvent('download');
    await start();
    await agree();
    return readFileSync(await (await download).path(), 'utf8');
  };
  await page.goto(`${sandbox.origin}/dashboard/dark-web`);

  await test.step('a page, with its matches marked and its attachment masked', async () => {
    await searchFor('bankcontoh.example');
    await page.getByText('Jangan tanya lagi').click();
    await agree();
    await expect(page.getByText('Dicari berdasarkan: Domain.')).toBeVisible();
    await expect(page.locator('mark').first()).toHaveText('bankcontoh[.]example');
    await inspect(page, 'search-pages');

    await button('Buka detail').first().click();
    await drawer.getByRole('button', { name: 'Penting' }).click();
    await expect(drawer.getByRole('button', { name: 'Penting', pressed: true })).toBeVisible();
    await expect(drawer.getByRole('link')).toHaveCount(0);
    await inspect(page, 'search-page-detail');
    const excerpt = await savedFile(() => button('Unduh teks tersamar').first().click());
    expect([excerpt.includes('••••••••'), excerpt.includes('-contoh-')]).toEqual([true, false]);
  });

  await test.step('a pivot searches every module', async () => {
    await button('bankcontoh[.]example').click();
    await expect(button('Lihat semua')).toHaveCount(6);
    await inspect(page, 'search-global');
    await page.getByRole('region', { name: 'Stealer Log' }).getByRole('button', { name: 'Lihat semua' }).click();
    await expect(page.getByRole('article')).toHaveCount(2);
    await expect(page.getByText('Pelanggan, di situs Anda')).toBeVisible();
    await inspect(page, 'search-devices');
    await page
      .getByRole('article', { name: 'LAPTOP-CONTOH-07' })
      .getByRole('button', { name: 'Buka perangkat' })
      .click();
    await expect(drawer).toContainText('Login: 1. Situs dengan cookie: 2.');
    await inspect(page, 'search-device-detail');
    await page.keyboard.press('Escape');
  });

  await test.step('the other three modules, trends and an export', async () => {
    await pick('Pemantauan Pemerintah');
    await expect(page.getByRole('region', { name: 'Tren' })).toContainText('Indonesia');
    await inspect(page, 'search-trends');
    await searchFor('dinas');
    await expect(page.getByText('2 hasil')).toBeVisible();
    await inspect(page, 'search-claims');
    await button('Ekspor').click();
    const exported = await savedFile(() => page.getByRole('menuitem', { name: 'JSON' }).click());
    expect(JSON.parse(exported).items).toHaveLength(2);

    await page.locator('.module-tiles').getByText('Ransomware').click();
    await searchFor('logistik');
    await expect(page.getByRole('row', { name: 'Logistik' }).first()).toBeVisible();

    await pick('Pratinjau Tautan Dark Web');
    await searchFor(`${'contoh'.repeat(9)}aa.onion/utas/1042`);
    await expect(page.getByRole('article', { name: 'Pratinjau' })).toContainText('Harga turun');
    await inspect(page, 'search-preview');
  });

  await test.step('Important and the history cost nothing', async () => {
    await pick('Threat Hunting');
    await page.getByRole('tab', { name: 'Penting' }).click();
    await expect(page.getByRole('row', { name: 'Harga turun' })).toBeVisible();
    await page.getByRole('tab', { name: 'Riwayat Threat Hunting' }).click();
    await expect(page.getByRole('row', { name: 'bankcontoh[.]example' })).toBeVisible();
    await inspect(page, 'search-history');
    await expect(page.locator('.quota-meter')).toHaveText(/^4.990 permintaan tersisa/);
  });
  await demo.stop();
});
