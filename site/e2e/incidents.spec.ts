import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { saveNoticeSection } from '#shared/contract/incident-notices.ts';
import { updateIncidentProfile } from '#shared/contract/incidents.ts';
import { signedIn } from '#test/client.ts';
import { pdfPages } from '#test/pdf.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

const LEAK = ['ani', 'budi', 'citra'].map((name) => `${name}@satu.example:Rahasia-uji-991`).join('\n');

// Times are typed and shown in the organisation's zone, whatever the browser's.
test.use({ timezoneId: 'America/New_York' });

test('an analyst goes from findings to an incident, to a sent notice, and to a report that equals the inbox', async ({
  page,
  sandbox,
}) => {
  const { button, field } = toolsFor(page);
  const dialog = page.locator('.dialog, .drawer').last();
  const tab = (name) => page.getByRole('tab', { name }).click();
  const region = (name) => page.getByRole('region', { name, exact: true });
  const rows = page.locator('main tbody tr');
  const letter = page.getByRole('list', { name: 'Isi pemberitahuan' });
  async function save() {
    await button('Simpan').click();
    await expect(button('Simpan')).toHaveCount(0);
  }
  async function write(label, text) {
    await button(`Ubah: ${label}`).click();
    await page.getByRole('textbox', { name: label, exact: true }).fill(text);
  }

  await sandbox.createOrganisation('PT Satu Contoh', 'a@satu.test', '--verified-domain', 'satu.example');
  await Promise.all([sandbox.run(['import', 'combo', sandbox.write('bocor.txt', LEAK)]), sandbox.serve()]);
  await page.goto(`${sandbox.origin}/login`);
  await signIn(page, 'a@satu.test');

  await page.goto(`${sandbox.origin}/dashboard/incidents`);
  await expect(page.getByText('Belum ada insiden')).toBeVisible();
  await button('Lengkapi').click();
  await field('Pejabat pelindungan data pribadi (DPO)').fill('Pejabat Contoh');
  await field('Email pejabat').fill('dpo@satu.example');
  await field('Nama penanda tangan').fill('Direktur Contoh');
  await page.getByText('OJK: kami adalah bank').click();
  await field('Hari libur').fill('13/03/2026 Libur');
  await button('Simpan').click();
  await expect(page.locator('.field-error')).toContainText('"13/03/2026 Libur" tidak diawali tanggal');
  await field('Hari libur').fill('2026-03-13\tLibur');
  await button('Simpan').click();
  await expect(page.getByText('Perubahan disimpan')).toBeVisible();

  await expect(async () => {
    await page.goto(`${sandbox.origin}/dashboard/findings`);
    await expect(rows).toHaveCount(3, { timeout: 2000 });
  }).toPass();
  for (const name of ['ani', 'budi']) await page.getByRole('row', { name }).locator('.checkbox').click();
  await button('Konfirmasi insiden').click();
  await field('Waktu diketahui').fill('2026-03-06T16:30');
  await button('Konfirmasi').click();
  await expect(region('Tenggat').getByRole('button')).toHaveText([
    /Notifikasi awal.*Terlambat.*7 Mar 2026, 16.30 WIB/,
    /subjek data.*9 Mar 2026, 16.30 WIB/,
    /lembaga PDP.*9 Mar 2026, 16.30 WIB/,
    /Laporan insiden.*16 Mar 2026, 23.59 WIB/,
  ]);

  await page.goto(
    `${sandbox.origin}/dashboard/findings?from=2020-01-01&to=2020-01-31&closedFrom=2020-01-01&closedTo=2020-01-31`,
  );
  await expect(page.locator('.empty-state')).toBeVisible();
  await page.getByRole('button', { name: 'Ditutup 1 Jan 2020' }).click();
  await page.locator('.finding-days input').last().fill('2120-01-31');
  await page.getByRole('button', { name: 'citra@' }).click();
  await button('Konfirmasi insiden').click();
  await field('Masukkan ke').selectOption({ index: 1 });
  await button('Tambah').click();
  await expect(region('Orang dan data yang terdampak')).toContainText(/Sedikitnya 3.*Kata sandi/);
  await tab('Temuan');
  await page.getByRole('button', { name: 'citra@' }).click();
  await page.getByRole('link', { name: 'INS-1 · Kredensial bocor' }).click();

  await button('Ubah data').click();
  await field('Tanggal kejadian').fill('2026-03-01');
  await save();
  await write('Upaya pemulihan (Bahasa Indonesia)', 'Akun dipantau 90 hari.');
  await save();
  await write('Uraian insiden (Bahasa Indonesia)', 'Kata sandi karyawan beredar di internet.');
  await tab('Linimasa');
  await button('Tambah entri').click();
  await field('Bahasa Indonesia').fill('Semua kata sandi diatur ulang.');
  await save();
  await expect(page.locator('.incident-timeline')).toContainText(/diatur ulang.*1 temuan ditambahkan/);
  await tab('Fakta insiden');
  await inspect(page, 'incident-account');
  // What was typed before the change of tab is still there to be saved.
  await save();

  await page.getByRole('button', { name: 'Pemberitahuan kepada subjek data' }).click();
  await expect(region('Masih perlu dilengkapi').getByRole('listitem')).toHaveText(['Penyebab']);
  await write('Bagaimana hal ini terjadi', 'Penyebabnya masih kami selidiki.');
  const colleague = await signedIn(sandbox.origin, 'a@satu.test');
  const theirs = { id: 1, duty: 'pdp-people', locale: 'id', section: 'cause', text: 'Diduga phishing.', version: 0 };
  await colleague(saveNoticeSection, theirs);
  await button('Simpan').click();
  await expect(letter).toContainText(/saat Anda sedang menulis.*Diduga phishing/);
  await inspect(page, 'incident-notice');
  await button('Simpan versi saya').click();
  await expect(page.getByText('Semua isian lengkap')).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent('download'), button('Unduh PDF').click()]);
  const text = (await pdfPages(readFileSync(await download.path()))).join(' ');
  expect(download.suggestedFilename()).toBe('INS-1-pdp-people-id.pdf');
  expect(text).toMatch(
    /PT Satu Contoh.*Pasal 46.*karyawan beredar.*Alamat email.*1 Maret 2026.*16\.30 WIB.*masih kami selidiki.*diatur ulang.*90 hari.*dpo@satu\.example.*Direktur Contoh/,
  );
  expect(text).not.toMatch(/Rahasia|ani@|Diduga|Belum diisi|DRAF/);

  await colleague(updateIncidentProfile, { signerTitle: 'Direktur Kepatuhan' });
  await tab('Linimasa');
  await tab('Pemberitahuan');
  await expect(letter).toContainText('Direktur Kepatuhan');
  await button('Catat pengiriman').click();
  await expect(dialog).toContainText('Teks berubah sejak Anda mengunduhnya');
  await dialog.getByLabel('Waktu kirim').fill('2026-03-08T10:00');
  await dialog.getByLabel('Nomor referensi').fill('TT-77');
  await save();
  await expect(region('Tenggat dan pengiriman')).toContainText(/tepat waktu.*8 Mar 2026, 10.00 WIB.*TT-77/);
  await expect(letter.getByRole('button')).toHaveCount(0);

  await page.goto(`${sandbox.origin}/dashboard/reports`);
  const found = page.getByRole('link', { name: 'Temuan periode ini 3' });
  await expect(found).toBeVisible();
  await inspect(page, 'reports-figures');
  await page.getByRole('row', { name: 'Kredensial bocor' }).getByRole('link', { name: '3' }).last().click();
  await page.waitForURL(/findings\?.*kind=leaked-credential/);
  await expect(rows).toHaveCount(3);
  await page.goBack();
  await found.click();
  await page.waitForURL(/findings\?/);
  await expect(rows).toHaveCount(3);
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
  const report = (await pdfPages(pdf)).join(' ');
  expect(report).toContain(`All found in the period ${inInbox.join(' ')} 3`);
  expect(report).toMatch(/Kredensial bocor Known .* people affected .*8 Mar 2026, 10:00/);
  expect(report).not.toMatch(/Rahasia-|citra/);
  await expect(rows).toContainText([hash('sha256', pdf)]);

  await page.getByText('Kirim laporan lewat email setiap bulan').click();
  await expect(page.getByText('Laporan bulanan tidak diterbitkan')).toBeVisible();

  await page.goto(`${sandbox.origin}/en/dashboard`);
  await expect(region('Notices to send').getByRole('list').getByRole('link')).toHaveText([
    /Initial/,
    /authority/,
    /Incident report/,
  ]);
});
