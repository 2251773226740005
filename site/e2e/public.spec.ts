import { gzipSync } from 'node:zlib';
import { parseRssFeed } from 'feedsmith';
import { randomToken } from '#platform/crypto/tokens.ts';
import { Vault } from '#platform/crypto/vault.ts';
import { completeSetup } from '#shared/contract/setup.ts';
import { asVisitor } from '#test/client.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { startHttp, startSmtp } from '#test/servers.ts';
import { issueToken } from '../../api/src/features/checker/links.ts';
import { expect, inspect, signIn, test, toolsFor } from './support.ts';

const SCRIPT_BUDGET = 100_000;
const ARTICLE = '/publication/exploited-vulnerabilities-kev';

const vault = new Vault(randomToken());
let ronda;
let smtp;
test.beforeAll(async () => {
  smtp = await startSmtp();
  ronda = await createSandbox({ SMTP_URL: smtp.url, RONDA_SECRET_KEY: vault.secretKey });
  const accounts = ronda.write('toko.txt', 'budi@example.com:sandi-1\nsari@example.com:sandi-2');
  await ronda.run(['import', 'combo', accounts, '--source', 'Toko Uji', '--breach-date', '2024-03-09', '--public']);
  await ronda.run(['import', 'combo', accounts, '--source', 'Daftar Uji']);
  ronda.server = await ronda.serve();
});
test.afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  smtp[Symbol.dispose]();
});

const textOf = async (path) => (await fetch(ronda.origin + path)).text();
const jsonOf = async (path) => JSON.parse(await textOf(path));

async function check(page, email) {
  await page.locator('.check-form .field input').fill(email);
  await page.getByRole('checkbox').check();
  await page.locator('.check-form button').click();
  await expect(page.locator('.verdict')).toContainText(email.trim().toLowerCase());
}

async function linkMailedTo(email) {
  const mail = () => smtp.mails.find(({ recipients }) => recipients[0] === email);
  await expect.poll(mail).toBeDefined();
  return /http\S+/.exec(mail().text)[0];
}

test('in Indonesian, a visitor checks from the landing page within its script budget, and subscribes', async ({
  page,
}) => {
  const responses = [];
  page.on('response', (response) => responses.push(response));
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(ronda.origin);
  await expect(page.locator('.figures')).toContainText('kredensial bocor4');
  expect(await page.context().cookies()).toEqual([]);

  await page.getByRole('button', { name: 'Cek sekarang' }).click();
  await expect(page.getByRole('alert')).toHaveText([/Email wajib diisi/, /Mohon setujui/]);
  await check(page, 'sari@example.com');
  await expect(page.locator('.timeline > li')).toHaveText([/9 Mar 2024.*Toko Uji.*Alamat emailKata sandi/]);

  const scripts = responses.filter((response) => response.request().resourceType() === 'script');
  const inline = await page.locator('script:not([src])').allTextContents();
  const bodies = [...(await Promise.all(scripts.map((script) => script.body()))), inline.join('')];
  const size = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  process.stdout.write(`The landing page loaded ${size} bytes of gzipped script\n`);
  expect(scripts.some((script) => script.headers()['content-encoding'])).toBe(true);
  expect(size).toBeLessThanOrEqual(SCRIPT_BUDGET);

  await page.getByText('Kerentanan', { exact: true }).click();
  const picture = page.getByRole('img', { name: /Feed CVE/ });
  await picture.scrollIntoViewIfNeeded();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Kabari saya' }).click();
  await inspect(page, 'public-id-home');

  await page.goto(await linkMailedTo('sari@example.com'));
  await page.getByRole('button', { name: 'Aktifkan pemberitahuan' }).click();
  await expect(page.getByText('Anda akan menerima email')).toBeVisible();
  await inspect(page, 'public-id-report');
  await page.goto(`${ronda.origin}/mail-breach/unsubscribe#token=salah`);
  await expect(page.getByText('Tautan ini sudah kedaluwarsa')).toBeVisible();
  await page.goto(
    `${ronda.origin}/mail-breach/unsubscribe#token=${issueToken({ vault }, 'unsubscribe', 'sari@example.com')}`,
  );
  await expect(page.getByText('Anda sudah berhenti berlangganan')).toBeVisible();
  await page.goto(await linkMailedTo('sari@example.com'));
  await expect(page.getByText('Anda belum menerima email')).toBeVisible();
  expect([...origins]).toEqual([ronda.origin]);
});

test('in English, a visitor checks an imported address, follows the mailed link and opts out', async ({ page }) => {
  const { button } = toolsFor(page);
  await page.goto(`${ronda.origin}/en/mail-breach`);
  await page.locator('[data-theme-switch]').click();
  await check(page, ' Budi@Example.com ');
  await expect(page.getByRole('main')).toContainText(/Found in 1 public breach.*Toko Uji.*Change that password/);
  await expect(page.getByRole('main')).not.toContainText('Daftar Uji');
  await button('Email me the report').click();
  await expect(page.getByText('A link is on its way to budi@example.com')).toBeVisible();
  await inspect(page, 'public-en-checker');

  await page.goto(await linkMailedTo('budi@example.com'));
  await expect(page.locator('.timeline h4')).toHaveText(['Daftar Uji', 'Toko Uji']);
  await button('Hide my address').click();
  await expect(page.getByText('This address is hidden')).toBeVisible();
  await inspect(page, 'public-en-report');

  await page.goto(`${ronda.origin}/en/mail-breach`);
  await check(page, 'budi@example.com');
  await expect(page.locator('.verdict')).toContainText(/No public breach to show.*2 records from 1 public breach/);
  expect(ronda.server.output.stderr).not.toContain('budi');
});

test('publications and the checker are accessible and fit, in both languages', async ({ page }) => {
  for (const path of [
    '/mail-breach',
    ARTICLE,
    '/en/publication/search?q=patch',
    '/en/publication/first-72-hours-uu-pdp',
  ]) {
    await page.goto(ronda.origin + path);
    if (path.includes('search')) await page.locator('[data-theme-switch]').click();
    await inspect(page, `public${path.replace(/\W+/g, '-')}`);
  }
});

test('publications are paged, searched, read and printed without JavaScript', async ({ browser }) => {
  await using context = await browser.newContext({ javaScriptEnabled: false });
  const page = await context.newPage();
  const titles = page.getByRole('main').getByRole('heading', { level: 2 });
  await page.goto(`${ronda.origin}/en/publication`);
  await expect(titles).toHaveCount(5);
  await page.getByRole('link', { name: 'Page 2' }).click();
  await expect(page).toHaveURL(/\/en\/publication\/page-2$/);
  await page.getByRole('link', { name: 'Regulation' }).click();
  await expect(page).toHaveURL(/category-2$/);
  await expect(titles).toHaveText([/72 hours/]);

  for (const [query, found] of [
    ['<b>tiadakata</b>', []],
    ['CISA Patching', [/exploited flaws/]],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await page.keyboard.press('Enter');
    await expect(page.getByText(`for "${query}"`)).toBeVisible();
    await expect(titles).toHaveText(found);
  }
  expect((await context.cookies()).map(({ name }) => name)).toEqual(['ronda_locale']);

  await titles.getByRole('link').click();
  await expect(page.getByRole('article')).toContainText(/\d minute read.*it had [\d,]+ entries/s);
  await expect(page.getByRole('figure').first()).toContainText(/Microsoft\s*\d+/);
  await page.getByRole('navigation', { name: 'Contents' }).getByRole('link', { name: 'Method' }).click();
  await expect(page.getByRole('heading', { name: 'Method' })).toBeInViewport();
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect(page.locator('body')).toHaveCSS('color', 'rgb(0, 0, 0)');
});

test('every page of the sitemap names itself at PUBLIC_URL, and only the checker loads React', async () => {
  const addresses = [...(await textOf('/sitemap.xml')).matchAll(/<loc>(.*?)<\/loc>/g)].map((match) => match[1]);
  const paths = addresses.map((address) => address.slice(ronda.origin.length));
  expect(paths).toEqual(expect.arrayContaining(['/', '/en/privacy-policy', ARTICLE, `/en${ARTICLE}`]));
  for (const path of paths) {
    const html = await textOf(path);
    expect(html, path).toContain(`<link rel="canonical" href="${ronda.origin}${path}">`);
    expect(html, path).toContain(`hreflang="en" href="${ronda.origin}/en`);
    expect(html.includes('<astro-island'), path).toBe(/^(\/en)?\/?(mail-breach)?$/.test(path));
    if (!path.includes('/publication')) continue;
    expect(html, path).not.toContain('{{');
    const payload = await jsonOf(`${path}/_payload.json`);
    for (const item of payload.items ?? [payload]) expect(paths).toContain(item.path);
    for (const [, link] of html.matchAll(/<a [^>]*href="((?:\/en)?\/publication[^".]*)"/g))
      expect(paths).toContain(link);
  }
  const article = await textOf(`/id${ARTICLE}`);
  expect(article).toContain(`<link rel="canonical" href="${ronda.origin}${ARTICLE}">`);
  expect((await fetch(/og:image" content="(.*?)"/.exec(article)[1])).headers.get('content-type')).toBe('image/jpeg');
  expect(await textOf('/robots.txt')).toContain(`Sitemap: ${ronda.origin}/sitemap.xml`);

  const links = parseRssFeed(await textOf('/en/publication/rss.xml')).items.map(({ link }) => link);
  expect(links.length).toBeGreaterThanOrEqual(6);
  expect(addresses).toEqual(expect.arrayContaining(links));
  for (const path of ['/en/publication/template', '/publication/category-9', '/publication/x/_payload.json'])
    expect((await fetch(ronda.origin + path)).status, path).toBe(404);
});

test('an error screen reports its path', async ({ page }) => {
  expect((await page.goto(`${ronda.origin}/en/publication/tiada?rahasia=1`)).status()).toBe(404);
  await expect
    .poll(() => ronda.server.output.stderr)
    .toContain('"path":"/en/publication/tiada","status":404,"msg":"error screen shown"');
  const garbled = await fetch(`${ronda.origin}/en/publication/100%`);
  expect([garbled.status, await garbled.text()]).toEqual([400, expect.stringContaining('data-error-status="400"')]);
});

test('the legal pages name the operator without a rebuild, and an open dashboard offers a new build', async ({
  page,
}) => {
  const { button, field } = toolsFor(page);
  expect(await textOf('/privacy-policy')).toContain('Belum dicantumkan');
  const [, token] = /#\w+=(\S+)/.exec(ronda.server.output.stdout);
  const operator = { name: 'Operator', email: 'a@pusat.test', password: PASSWORD, locale: 'en' };
  await asVisitor(ronda.origin, completeSetup, {
    token,
    ...operator,
    organisationName: 'Pusat',
    domains: ['pusat.test'],
  });
  await page.goto(`${ronda.origin}/en/login?next=/dashboard/operator/installation`);
  await signIn(page, 'a@pusat.test');
  await field("Operator's name").fill('PT <b>Jaga</b> & $& Rekan');
  await field('Contact email').fill('dpo@pusat.test');
  await button('Publish').click();
  await expect(page.locator('.snackbar')).toHaveText('Changes saved.');

  const { id } = await jsonOf('/builds/latest.json');
  expect((await jsonOf(`/builds/meta/${id}.json`)).prerendered).toEqual(expect.arrayContaining(['/', ARTICLE]));
  await expect(page.locator('[data-build]')).toHaveAttribute('data-build', id);
  await expect(button('Reload')).toBeHidden();
  await page.route(/builds\/latest\.json\?t=\d+/, (route) => route.fulfill({ json: { id: 'baru' } }));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await Promise.all([page.waitForEvent('load'), button('Reload').click()]);

  await page.goto(`${ronda.origin}/terms-and-condition`);
  await expect(page.locator('.facts dd')).toHaveText(['PT <b>Jaga</b> & $& Rekan', 'dpo@pusat.test']);
});

test("with Turnstile's keys set, the prerendered checker may load its script", async ({ page, sandbox }) => {
  const script = 'window.turnstile = { render(_, { callback }) { callback("lulus") }, execute() {} }';
  using turnstile = await startHttp((request, response) =>
    request.method === 'GET'
      ? response.writeHead(200, { 'content-type': 'text/javascript' }).end(script)
      : response.end('{"success":true}'),
  );
  const keys = { TURNSTILE_SITE_KEY: 'situs', TURNSTILE_SECRET_KEY: 'kunci', TURNSTILE_URL: turnstile.url };
  await sandbox.serve([], { ...keys, RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  await page.goto(`${sandbox.origin}/en/mail-breach`);
  await check(page, 'a@example.com');
  await expect(page.locator('.verdict')).toContainText('There is no public breach to search yet');
});
