import { overviewCalls } from '#test/overview-calls.ts';
import { expect, inspect, signIn, signInToDemo, test } from './support.ts';

const regionOf = (page) => (name) => page.getByRole('region', { name, exact: true });
const numberIn = (text) => Number(/\d+/.exec(text)[0]);

test('the widgets lead to their lists and fail alone, and the palette goes anywhere for free', async ({
  page,
  sandbox,
}) => {
  const demo = await signInToDemo(page, sandbox, '/en');
  const region = regionOf(page);
  const overview = () => page.goto(`${sandbox.origin}/en/dashboard`);
  const requestsUsed = async () => (await (await page.request.get(`${sandbox.origin}/cti-api/api/quota`)).json()).used;
  const usedBefore = await requestsUsed();

  await test.step('each figure is that of its list', async () => {
    await expect(page.locator('.widget .widget-figure')).toHaveCount(10);
    const paged = [
      'Open findings',
      'KEV entries that touch you',
      'Exposed employees',
      'Lookalike domains',
      'Suppliers at risk',
    ];
    const read = (link) => link.evaluate(({ href, textContent }) => ({ href, text: textContent }));
    const links = await Promise.all(paged.map((name) => read(region(name).locator('.widget-figure'))));
    links.push(await read(region('Open findings').getByRole('link', { name: 'Critical' })));
    const deadlines = await read(region('Notices to send').locator('.widget-figure'));
    for (const { href, text } of links) {
      await page.goto(href);
      await expect(page.getByText(new RegExp(`^${numberIn(text)} results?$`)), href).toBeVisible();
    }
    await page.goto(deadlines.href);
    await expect(page.locator('tbody tr')).toHaveCount(numberIn(deadlines.text));
  });

  await test.step('one widget fails, and is retried', async () => {
    const asked = new Set();
    page.on('request', (request) => asked.add(request.url().split('/cti-api/api')[1]));
    await page.route('**/overview/ransomware', (route) => route.fulfill({ status: 502 }));
    await overview();
    const ransomware = region('Ransomware in Indonesia');
    await expect(ransomware).toContainText('The server is temporarily unavailable');
    await expect(page.locator('.widget .widget-figure')).toHaveCount(9);
    await page.unrouteAll();
    await ransomware.getByRole('button', { name: 'Try again' }).click();
    await expect(ransomware.locator('.widget-figure')).toContainText('in 30 days');
    const benchmarked = overviewCalls.map(([{ path }, input]) =>
      `${path}?${new URLSearchParams(input)}`.replace(/\?$/, ''),
    );
    expect([...asked].filter(Boolean).sort()).toEqual(benchmarked.sort());
  });

  const [field, button] = [page.getByRole('combobox'), page.getByRole('button', { name: 'Search or jump to' })];
  const chosen = page.getByRole('option', { selected: true });

  await test.step('the palette keeps what is typed while it loads, and knows both languages', async () => {
    const { promise: typed, resolve: release } = Promise.withResolvers();
    await page.route('**/Palette.*.js', (route) => typed.then(() => route.continue()));
    await expect(button).toBeEnabled();
    await button.focus();
    await page.keyboard.press('Control+k');
    await page.keyboard.type('kotak kel');
    release();
    await expect(field).toBeFocused();
    await page.keyboard.type('uar');
    await expect(field).toHaveValue('kotak keluar');
    await expect(chosen).toHaveText('Outbox');
    await page.keyboard.press('Escape');
    await expect(button).toBeFocused();

    await page.keyboard.press('Enter');
    await field.fill('vpn');
    await expect(page.getByRole('group', { name: 'Assets' })).toBeVisible();
    await inspect(page, 'palette');
    await field.fill('INS-1');
    await expect(chosen).toContainText(/.INS-1Sample/);
    await page.keyboard.press('Enter');
    await page.waitForURL('**/en/dashboard/incidents/1');
  });

  await test.step('a paid search waits in its form', async () => {
    await button.click();
    await field.fill('orang@lain.example');
    await expect(page.getByRole('dialog').getByRole('status')).toHaveText('3 results');
    await page.keyboard.press('ArrowDown');
    await expect(chosen).toContainText('in Stealer Logs');
    await page.keyboard.press('Enter');
    await expect(page.getByLabel('Search for')).toHaveValue('orang@lain.example');
    expect(await requestsUsed()).toBe(usedBefore);
  });

  await test.step('the menu remembers what was folded, but never hides the current page', async () => {
    const link = (name) => page.locator('#sidebar').getByRole('link', { name });
    await expect(link('Outbox')).toBeHidden();
    await page.locator('#sidebar').getByText('Intelligence').click();
    await page.goto(`${sandbox.origin}/en/dashboard/operator/plans`);
    await expect(link('Plans')).toBeInViewport();
    await expect(link('OSINT')).toBeHidden();
    await page.goto(`${sandbox.origin}/en/dashboard/osint`);
    await expect(link('OSINT')).toBeVisible();
  });

  await test.step('a viewer has the cards, and a tab that is hidden from them is closed to them', async () => {
    await page.context().clearCookies();
    await page.goto(`${sandbox.origin}/en/login`);
    await signIn(page, 'auditor@bankcontoh.example', /password (\S+)/.exec(demo.output.stdout)[1]);
    await expect(region('Open findings').locator('.widget-figure')).toBeVisible();
    const statusOf = async (path) => (await page.request.get(`${sandbox.origin}/en/dashboard/${path}`)).status();
    expect([await statusOf('breach-alert'), await statusOf('breach-alert/settings')]).toEqual([200, 403]);
  });
  await demo.stop();
});

test('a new organisation sees its own steps in place of empty charts', async ({ page, sandbox }) => {
  await sandbox.createOrganisation('Satu', 'a@satu.test', '--verified-domain', 'example.com');
  await sandbox.serve();
  await page.goto(`${sandbox.origin}/login`);
  await signIn(page, 'a@satu.test');
  const checklist = regionOf(page)('Langkah awal');
  await expect(checklist).toContainText('1 dari 5 selesai');
  await expect(checklist).toContainText('operator menambahkan sumber');
  await inspect(page, 'overview-new');
  await expect(page.locator('.widget:visible h2')).toHaveText(['Kuota']);

  // This owner is not the operator.
  await page.getByRole('button', { name: 'Cari atau buka' }).click();
  await expect(page.getByRole('option', { name: 'Log aktivitas' })).toBeAttached();
  await expect(page.getByRole('option', { name: 'Kotak keluar' })).toHaveCount(0);
  await page.getByRole('dialog').getByRole('button', { name: 'Tutup' }).click();
  await checklist.getByRole('link', { name: 'Undang rekan kerja' }).click();
  await page.waitForURL('**/dashboard/users');
});
