import { staff } from '#core/samples.ts';
import { search } from '#shared/contract/search.ts';
import { signedIn } from '#test/client.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { startSmtp } from '#test/servers.ts';
import { expect, inspect, signInToDemo, test, toolsFor } from './support.ts';

/** A person in the sample data. */
const LEAKED = staff(1);

test('the operator opens sign-up, gives a newcomer a plan, sets up mail, and closes for maintenance', async ({
  page,
  browser,
  sandbox,
}) => {
  const [demo, smtp] = [await signInToDemo(page, sandbox), await startSmtp()];
  const { button, field, choose } = toolsFor(page);
  const go = (path, on = page) => on.goto(sandbox.origin + path);
  const context = await browser.newContext();
  const guest = await context.newPage();
  const asGuest = toolsFor(guest);

  expect((await go('/sign-up', guest)).status()).toBe(404);
  await go('/dashboard/operator/installation');
  await page.getByText('Pendaftaran terbuka').click();
  await expect(page.getByRole('switch', { name: 'Pendaftaran terbuka' })).toBeChecked();
  await field('Alamat SMTP').fill(smtp.url);
  await button('Simpan').click();
  await button('Kirim email uji').click();
  await expect.poll(() => smtp.mails.map((mail) => mail.subject)).toContain('[Ronda] Email uji');

  await go('/sign-up', guest);
  const newcomer = {
    'Nama lengkap': 'Pemilik Dua',
    Email: 'a@dua.test',
    'Nama organisasi': 'PT Dua',
    'Kata sandi': PASSWORD,
    'Ulangi kata sandi': PASSWORD,
  };
  for (const [label, value] of Object.entries(newcomer)) await asGuest.field(label).fill(value);
  await inspect(guest, 'sign-up');
  await asGuest.button('Buat akun').click();
  await guest.waitForURL('**/dashboard');

  await go('/dashboard/operator/plans');
  await button('Paket baru').click();
  for (const [label, value] of Object.entries({ Nama: 'Dasar', 'Kuota permintaan': '10', Anggota: '3' }))
    await field(label).fill(value);
  await inspect(page, 'plan-dialog');
  await button('Simpan').click();
  await expect(page.getByRole('row', { name: 'Dasar' })).toBeVisible();
  await go('/dashboard/operator/organisations');
  await choose('PT Dua', 'Paket dan langganan');
  await field('Paket').selectOption({ label: 'Dasar' });
  await field('Berlaku sampai: Patroli Siber').fill('2020-01-01');
  await inspect(page, 'assign-dialog');
  await button('Simpan').click();
  await expect(page.getByRole('row', { name: 'PT Dua' })).toContainText('0 dari 10');
  await choose('PT Dua', 'Tambah kuota');
  await field('Permintaan').fill('5');
  await button('Tambah').click();
  await expect(page.getByRole('row', { name: 'PT Dua' })).toContainText('0 dari 15');
  await inspect(page, 'tenants');

  await (await signedIn(sandbox.origin, 'a@dua.test'))(search, {
    segment: 'combo-binder',
    type: 'domain',
    query: 'dua.test',
    consent: true,
  });
  await go('/dashboard/settings/subscription', guest);
  await expect(guest.locator('.recharts-bar-rectangle path')).toHaveCount(1);
  await expect(guest.getByRole('row', { name: 'a@dua.test' })).toContainText('1');
  await inspect(guest, 'subscription');
  await guest.locator('.recharts-wrapper').scrollIntoViewIfNeeded();
  await inspect(guest, 'subscription-usage');
  await guest.getByRole('main').getByRole('link', { name: 'Patroli Siber' }).click();
  await expect(guest.getByText('Kedaluwarsa')).toBeVisible();
  await inspect(guest, 'subscription-expired');

  await go('/dashboard/operator/installation');
  await test.step('erase a person', async () => {
    const section = page.getByRole('region', { name: 'Hapus data pribadi seseorang' });
    const preview = async (email) => {
      await section.getByRole('textbox').fill(email);
      await button('Pratinjau').click();
    };
    await preview('a@dua.test');
    await expect(section).toContainText('Alamat ini memiliki akun');
    await expect(button('Hapus permanen')).toHaveCount(0);
    await preview(LEAKED);
    await expect(section.getByRole('row', { name: 'Kredensial' })).toBeVisible();
    await button('Hapus permanen').scrollIntoViewIfNeeded();
    await inspect(page, 'erasure');
    await button('Hapus permanen').click();
    await page.getByRole('dialog').getByRole('textbox').fill(LEAKED);
    await inspect(page, 'erasure-dialog');
    await page.getByRole('dialog').getByRole('button', { name: 'Hapus permanen' }).click();
    await expect(section).toContainText('Tidak ada data tersimpan');
    await expect(section).toContainText('Alamat ini sudah dihapus pada');
    await inspect(page, 'erasure-done');
  });
  await page.getByText('Mode pemeliharaan').click();
  await expect(page.getByRole('switch', { name: 'Mode pemeliharaan' })).toBeChecked();
  expect((await go('/en/dashboard', guest)).status()).toBe(503);
  await expect(guest.getByText('Sorry, We are performing maintenance.')).toBeVisible();

  await go('/dashboard/operator/organisations');
  await choose('PT Dua', 'Hapus');
  await page.getByRole('dialog').getByRole('textbox').fill('PT Dua');
  await button('Hapus').click();
  await expect(page.getByText('1 hasil')).toBeVisible();
  await context.close();
  await demo.stop();
  smtp[Symbol.dispose]();
});
