import { readFileSync } from 'node:fs';
import { PASSWORD } from '#test/sandbox.ts';
import { startDns, startHttp, startSmtp } from '#test/servers.ts';
import { openFromMenu } from './menu.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

const POSTS = [
  {
    post_title: 'PT Bank Uji <img src=x>',
    group_name: 'geng uji',
    discovered: new Date().toISOString(),
    description: 'Lihat https://umpan.example/x',
  },
];
const LIST = [
  '=== GRATIS ===',
  'https://vpn.example.com/masuk:staf1@example.com:kopi:susu:77',
  ...Array.from({ length: 30 }, (_, n) => `lain${n}@example.com:teh${n}`),
].reverse();

test('from an empty data folder, through set-up, import, search and unmask, to the finding and its mail', async ({
  page,
  sandbox,
}) => {
  const zone = {};
  const [smtp, dns, publisher] = [
    await startSmtp(),
    await startDns(zone),
    await startHttp((_request, response) => response.end(JSON.stringify(POSTS))),
  ];
  const server = await sandbox.serve([], {
    SMTP_URL: smtp.url,
    DNS_SERVERS: dns.address,
    RONDA_ALLOW_NETWORKS: '127.0.0.1',
    RONDA_SOURCE_RANSOMLOOK_URL: publisher.url,
  });
  const setupLink = /\S+#token=\S+/.exec(server.output.stdout)[0];
  const { button, field } = toolsFor(page);
  const open = (name) => openFromMenu(page, name);
  const snackbar = page.locator('.snackbar');

  await test.step('set up', async () => {
    await page.goto(setupLink);
    await button('Lanjutkan').click();
    await expect(snackbar).toContainText('Formulir belum lengkap');
    await expect(page.getByText('Email wajib diisi')).toBeVisible();
    await field('Nama lengkap').fill('Operator Uji');
    await field('Email').fill('operator@example.com');
    await field('Kata sandi').fill(PASSWORD);
    await field('Ulangi kata sandi').fill('lain');
    await button('Lanjutkan').click();
    await expect(page.getByText('Kata sandi tidak cocok')).toBeVisible();
    await inspect(page, 'setup-account');
    await field('Ulangi kata sandi').fill(PASSWORD);
    await button('Lanjutkan').click();

    await field('Nama organisasi').fill('PT Bank Uji');
    await field('Domain').fill('example.com\nco.id');
    await field('Nama merek').fill('Bank Uji');
    await page.getByText('Sebagai operator').click();
    await button('Lanjutkan').click();
    await page.getByText('RansomLook', { exact: true }).click();
    await inspect(page, 'setup-sources');
    await button('Mulai pantau').click();
    await expect(page.locator('.field-error')).toContainText('co.id adalah akhiran publik');
    await inspect(page, 'setup-organisation');
    await field('Domain').fill('example.com');
    await button('Lanjutkan').click();
    await button('Mulai pantau').click();
    await expect(page.getByText('Belum terverifikasi: example.com')).toBeVisible();
  });

  await test.step('verify the domain by DNS', async () => {
    await open('Organisasi');
    await button('Periksa DNS').click();
    await expect(snackbar).toContainText('Record TXT tidak ditemukan');
    await inspect(page, 'organisation-pending');
    zone['example.com'] = [await page.getByText('ronda-verification=').innerText()];
    await button('Periksa DNS').click();
    await expect(page.getByText('lewat record DNS')).toBeVisible();
  });

  await test.step('import a list', async () => {
    await open('Sumber');
    await button('RansomLook').click();
    await expect(page.getByRole('dialog')).toContainText('1 ditambahkan');
    await inspect(page, 'feed-drawer');
    await page.keyboard.press('Escape');
    await button('Impor berkas').click();
    await page.locator('input[type=file]').setInputFiles({
      name: 'daftar.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from(`\uFEFF${LIST.join('\r\n')}`, 'utf16le'),
    });
    await field('Nama sumber').fill('Daftar Uji');
    await inspect(page, 'import-dialog');
    await button('Impor').click();
    await expect(page.getByRole('row', { name: 'Daftar Uji' })).toContainText('31 ditambahkan');
    await button('Daftar Uji').click();
    await expect(page.getByRole('row', { name: 'daftar.txt 32' })).toContainText('banner');
    await inspect(page, 'sources-imported');
    await page.keyboard.press('Escape');
  });

  await test.step('search, turn a page and unmask', async () => {
    await open('Pencarian dark web');
    await expect(field('Yang dicari')).toBeEnabled();
    await page.locator('.module-tiles').getByText('Combo Binder').click();
    await field('Yang dicari').fill('example.com');
    await button('Cari').click();
    await button('Lanjutkan').click();
    await expect(page.getByText('Mohon konfirmasi kewenangan')).toBeVisible();
    await page.getByText('Saya berwenang').click();
    await page.getByText('Jangan tanya lagi').click();
    await button('Lanjutkan').click();
    await expect(page.getByText('31 hasil')).toBeVisible();
    await button('Halaman berikutnya').click();
    await expect(page.getByRole('row')).toHaveCount(7);
    await button('Halaman sebelumnya').click();

    const row = page.getByRole('row', { name: 'staf1@example.com' });
    await expect(row).toContainText('••••••••');
    await expect(row).toContainText('hxxps://vpn[.]example[.]com/masuk');
    await row.getByRole('button', { name: 'Tampilkan kata sandi' }).click();
    await field('Alasan').fill('Memeriksa akun VPN');
    await page.getByText('Saya berwenang').click();
    await inspect(page, 'unmask-dialog');
    await button('Lanjutkan').click();
    await expect(row).toContainText('kopi:susu:77');
    await expect(page.locator('.quota-meter')).toHaveText('3 permintaan terpakai');
    await inspect(page, 'search-results');

    await field('Cari berdasarkan').selectOption('password');
    await field('Yang dicari').fill('teh29');
    await button('Cari').click();
    await expect(page.getByText('1 hasil', { exact: true })).toBeVisible();
    expect(page.url()).not.toContain('teh29');

    await page.locator('.module-tiles').getByText('Ransomware').click();
    await field('Yang dicari').fill('bank uji');
    await button('Cari').click();
    await expect(page.getByRole('row', { name: 'PT Bank Uji <img src=x>' })).toContainText('hxxps://umpan[.]example/x');
    await inspect(page, 'search-victims');

    await open('Log aktivitas');
    await expect(page.getByRole('row', { name: 'Memeriksa akun VPN' })).toContainText('operator@example.com');
  });

  await test.step('read and resolve the finding', async () => {
    await open('Ringkasan');
    await page.getByRole('link', { name: 'Kredensial staf1@example.com bocor' }).click();
    const detail = page.getByRole('dialog');
    await expect(detail).toContainText('Login ini untuk sistem Anda di example.com');
    await inspect(page, 'finding-credential');
    await detail.getByLabel('Status').selectOption('resolved');
    await expect(snackbar).toContainText('Perubahan disimpan');
    await page.keyboard.press('Escape');
    await expect(page.getByText('31 hasil')).toBeVisible();

    await field('Jenis').selectOption('ransomware-claim');
    await page.reload();
    await expect(page.getByRole('row')).toHaveCount(2);
    const download = page.waitForEvent('download');
    await button('Ekspor').click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain(
      '"Klaim ransomware","PT Bank Uji <img src=x>"',
    );
    await page.getByRole('button', { name: 'geng uji mengklaim serangan' }).click();
    await expect(detail.getByRole('link', { name: 'RansomLook' })).toBeVisible();
    await inspect(page, 'finding-claim');
    await page.keyboard.press('Escape');

    const mailed = () => smtp.mails.map((mail) => mail.text).join();
    await expect.poll(mailed).toContain('Kredensial staf1@example.com bocor');
    expect(mailed()).toContain('geng uji mengklaim serangan terhadap PT Bank Uji');
    expect(mailed() + server.output.stderr).not.toContain('kopi:susu');
  });

  await test.step('sign out; the link is dead, and the account works', async () => {
    await button('Akun').click();
    await page.getByRole('menuitem', { name: 'Keluar' }).click();
    await page.waitForURL('**/login');
    await page.goto(setupLink);
    await expect(page.getByText('tidak valid atau sudah dipakai')).toBeVisible();
    await page.getByRole('link', { name: 'Masuk' }).click();
    await signIn(page, 'operator@example.com');
  });

  expect(await server.stop()).toBe(0);
  for (const each of [smtp, dns, publisher]) each[Symbol.dispose]();
});
