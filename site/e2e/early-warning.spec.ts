import { Webhook } from 'standardwebhooks';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import { documents, LOOPBACK, startReceiver } from '#test/alerts.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { startSmtp } from '#test/servers.ts';
import { expect, inspect, test, toolsFor } from './support.ts';

const OWNER = 'ciso@example.com';

/** A server with real SMTP, and its operator signed in. */
async function start(page, sandbox, prefix) {
  const smtp = await startSmtp();
  Object.assign(sandbox.env, LOOPBACK, { SMTP_URL: smtp.url });
  const server = await sandbox.serve();
  const csrf = await (await page.request.get(`${sandbox.origin}/cti-api/api/auth/csrf`)).json();
  const data = {
    ...{ token: /#token=(\S+)/.exec(server.output.stdout)[1], name: 'Rina Uji', email: OWNER, password: PASSWORD },
    ...{ organisationName: 'PT Bank Uji', domains: ['example.com'], approveDomains: true, brands: [], feeds: [] },
    ...{ locale: prefix ? 'en' : 'id', timeZone: 'Asia/Makassar', sampleData: false },
  };
  const answer = await page.request.post(`${sandbox.origin}/cti-api/api/setup`, {
    data,
    headers: { 'x-csrf-token': csrf.csrfToken },
  });
  expect(answer.ok(), await answer.text()).toBe(true);
  const mailTo = async (address, count = 1) => {
    const own = () => smtp.mails.filter(({ recipients }) => recipients.includes(address));
    await expect.poll(() => own().length, { timeout: 60_000 }).toBe(count);
    return own().at(-1);
  };
  return { smtp, mailTo, go: (path) => page.goto(sandbox.origin + prefix + path) };
}

test('from a spreadsheet to a breach to a broadcast', async ({ page, sandbox }) => {
  const { smtp, mailTo, go } = await start(page, sandbox, '');
  const { button, field } = toolsFor(page);
  const dialog = page.getByRole('dialog');

  await go('/dashboard/breach-alert/target-email');
  await button('Impor spreadsheet').click();
  const rows = [
    ['Nama', 'Email', 'VIP', 'Bahasa'],
    ['Ani Uji', 'ani@example.com', 'ya', 'en'],
    ['Budi Uji', 'budi@example.com', '', ''],
    ['Salah Ketik', 'cici@example', '', ''],
    ['Dedi Uji', 'dedi@example.org', '', ''],
  ];
  const buffer = Buffer.from((await writeSpreadsheet('xlsx', rows)).content);
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'staf.xlsx', mimeType: 'application/octet-stream', buffer });
  await expect(dialog.getByRole('alert')).toContainText('baris 4, kolom B');
  await button('Impor').click();
  await expect(dialog.locator('.toggle-note.field-error')).toBeVisible();
  await inspect(page, 'target-import');
  await dialog.getByText('Saya berwenang').click();
  await button('Impor').click();
  await expect(page.getByRole('row', { name: 'dedi@example.org' })).toContainText('Menunggu pemilik');
  await inspect(page, 'target-emails');

  await page.goto(/http\S+#token=\S+/.exec((await mailTo('dedi@example.org')).text)[0]);
  await button('Saya setuju').click();
  await expect(page.getByText('Anda sudah setuju')).toBeVisible();
  await inspect(page, 'owner-answer');

  const list = ['ani@example.com', 'tamu@example.com', 'dedi@example.org']
    .map((email) => `${email}:sandi-rahasia`)
    .join('\n');
  await sandbox.run([
    'import',
    'combo',
    sandbox.write('bocor.txt', list),
    '--source',
    'Toko Uji',
    '--breach-date',
    new Date().toISOString().slice(0, 10),
  ]);
  expect((await mailTo(OWNER)).subject).toContain('3 temuan baru');

  await go('/dashboard/breach-alert');
  await expect(page.getByRole('row', { name: 'ani@example.com' })).toContainText('Kritis');
  await inspect(page, 'breach-alert');
  await button('ani@example.com').click();
  await expect(dialog).toContainText('Toko Uji');
  await inspect(page, 'breach-list');
  await page.keyboard.press('Escape');

  await button('Kirim broadcast').click();
  await field('Catatan').fill('Hubungi tim TI di ekstensi 123.');
  await button('Pratinjau').click();
  await expect(dialog).toContainText('Change the password');
  await inspect(page, 'broadcast');
  await button('Kirim 3 email').click();
  expect((await mailTo('ani@example.com')).text).toContain('Hubungi tim TI');
  expect((await mailTo('tamu@example.com')).text).toContain('Ganti kata sandinya');
  expect((await mailTo('dedi@example.org', 2)).text).toContain('/confirm-email#token=');
  await expect(page.getByRole('table', { name: 'Broadcast sebelumnya' })).toContainText(OWNER);
  expect(smtp.mails.filter(({ recipients, text }) => recipients.length > 1 || text.includes('sandi-rahasia'))).toEqual(
    [],
  );
  smtp[Symbol.dispose]();
});

test('from a patrol to a finding, by webhook and mail, to resolved', async ({ page, sandbox }) => {
  const { smtp, mailTo, go } = await start(page, sandbox, '/en');
  const receiver = await startReceiver();
  const { button, field } = toolsFor(page);
  const dialog = page.getByRole('dialog');
  const collect = (...records) =>
    sandbox.run(['import', 'documents', sandbox.write('forum.jsonl', documents(...records)), '--source', 'Forum Uji']);
  await collect({ title: 'Utas lama', text: 'Dijual data nasabah Bank Uji', date: '2024-01-02' });

  await go('/dashboard/operator/connections');
  await expect(field('Bearer token')).toBeEnabled();
  await page.getByText('Webhooks, Slack and Teams').click();
  await expect(page.getByRole('switch').first()).toBeChecked();
  await inspect(page, 'connections');

  await go('/dashboard/breach-alert/settings');
  await button('Add channel').click();
  await field('Name').fill('SIEM');
  await field('URL').fill(`${receiver.url}/masuk`);
  await button('Save').click();
  const secret = await dialog.locator('code').innerText();
  await page.keyboard.press('Escape');
  await page.getByRole('row', { name: 'SIEM' }).getByRole('button', { name: 'Send test' }).click();
  await expect(page.getByRole('table', { name: 'Delivery log' })).toContainText('Sent');
  await inspect(page, 'alert-settings');

  await go('/dashboard/cyber-patrol/target-keyword');
  await button('Add target').click();
  await field('Name').fill('Bank Uji');
  await field('Keywords').fill('Bank Uji\nUjiPay');
  await field('Category').fill('Retail');
  await button('Save').click();
  await expect(page.getByRole('row', { name: 'UjiPay' })).toBeVisible();

  await page.getByRole('link', { name: 'Detections' }).click();
  await button('Add detection').click();
  await field('Where to look').selectOption('x');
  await expect(dialog).toContainText('X/Twitter needs an API key from the operator');
  await field('Start from').selectOption('data-for-sale');
  await button('Preview matches').click();
  await expect(dialog.locator('mark')).toHaveText(['Dijual', 'data nasabah', 'Bank Uji']);
  await inspect(page, 'detection');
  await button('Save').click();
  await expect(page.getByRole('row', { name: 'Data for sale' })).toBeVisible();

  await page.getByRole('link', { name: 'Patrols', exact: true }).click();
  await button('Create patrol').click();
  await field('Name').fill('Forum watch');
  await dialog.getByText('Bank Uji', { exact: true }).click();
  await field('Detection').selectOption({ label: 'Data for sale' });
  await dialog.getByText('I am authorised').click();
  await inspect(page, 'patrol-new');
  await button('Create').click();
  await expect(page.getByRole('link', { name: 'Utas lama' })).toBeVisible({ timeout: 60_000 });
  expect((await mailTo(OWNER)).subject).toContain('Summary: 1 finding');

  await collect({ title: '<img src=x> Utas baru', text: 'Database UjiPay b0c0r, lihat https://umpan.example/x' });
  expect((await mailTo(OWNER, 2)).html).toContain('&#60;img src=x&#62; Utas baru');
  await expect.poll(() => receiver.posts.length).toBe(3);
  const { raw, headers } = receiver.posts[2];
  const [finding] = new Webhook(secret).verify(raw, headers).data.findings;
  await go('/dashboard/cyber-patrol/patrol-1');
  await expect(page.locator('mark').first()).toHaveText('Database');
  await inspect(page, 'patrol');
  await button('Stop').click();
  await dialog.getByRole('button', { name: 'Stop' }).click();
  await expect(button('Continue')).toBeVisible();
  await go('/dashboard/cyber-patrol');
  await expect(page.getByRole('row', { name: 'Forum watch' })).toContainText('Stopped');
  await inspect(page, 'patrols');
  expect((await go('/dashboard/cyber-patrol/nothing')).status()).toBe(404);

  await page.goto(finding.url);
  await dialog.getByLabel('Assignee').selectOption({ label: 'Rina Uji' });
  await dialog.getByText('Read the text and decide').click();
  await field('Comment').fill('False sample, reported.');
  await button('Add comment').click();
  await expect(dialog.locator('.entries')).toContainText('False sample, reported.');
  await expect(dialog.getByRole('checkbox').first()).toBeChecked();
  await inspect(page, 'finding');
  await button('Close').click();
  await expect(dialog).toHaveCount(0);

  await page.keyboard.press('j');
  await page.keyboard.press('x');
  await expect(page.getByText('1 selected')).toBeVisible();
  await inspect(page, 'findings-selected');
  await page.keyboard.press('r');
  await expect(page.locator('[data-finding]:focus')).toContainText('Utas lama');
  await page.keyboard.press('f');
  await expect(page.getByText('No findings match')).toBeVisible();
  await field('Status').selectOption('resolved');
  await expect(page.getByRole('row', { name: 'Utas baru' })).toContainText('Rina Uji');
  smtp[Symbol.dispose]();
  receiver[Symbol.dispose]();
});
