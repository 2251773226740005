// Follows the navigation through the whole dashboard, in Indonesian, whose words and script are the longer.
import { globSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, inspect, LOOKS, settled, signInToDemo, test } from './support.ts';

const SCRIPT_BUDGET = 250_000;
const CHARTS = /Drawing\.[\w-]+\.js$/;
const SITE = new URL('..', import.meta.url);

/** One for each file of a dashboard page. */
const routes = globSync('*/dashboard/**/*.astro', { cwd: new URL('src/pages', SITE) }).map((file) => {
  const path = file.replace(/^[^/]+|(\/index)?\.astro$/g, '');
  return { path, pattern: new RegExp(`^${path.replace(/\[\w+\]/, '\\d+')}$`) };
});
const routeOf = (path) => routes.find(({ pattern }) => pattern.test(path))?.path;

const fileSizes = new Map();
function gzippedSizeOf(path) {
  if (!fileSizes.has(path)) fileSizes.set(path, gzipSync(readFileSync(new URL(`dist/client${path}`, SITE))).length);
  return fileSizes.get(path);
}

async function scriptSizeOf(page) {
  const { files, inline } = await page.evaluate(() => ({
    files: performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
    inline: [...document.scripts].map(({ text }) => text).join(''),
  }));
  const counted = [...new Set(files)].filter((file) => file.endsWith('.js') && !CHARTS.test(file));
  return counted.reduce((sum, file) => sum + gzippedSizeOf(file), gzipSync(inline).length);
}

test('every dashboard screen is accessible, translated, without errors and within its script budget', async ({
  page,
  sandbox,
}) => {
  await signInToDemo(page, sandbox);
  page.on('response', (response) => expect.soft(response.status(), response.url()).toBeLessThan(400));
  const toVisit = new Map([['/dashboard', '/dashboard']]);
  const sizes = [];

  async function check(name) {
    await settled(page);
    const size = await scriptSizeOf(page);
    sizes.push({ name, size });
    expect.soft(size, `${name}: bytes of gzipped script`).toBeLessThanOrEqual(SCRIPT_BUDGET);
    // Screens share their parts, so axe takes the looks in turn, unless someone is going to study the pictures.
    const isThorough = name === 'dashboard' || process.env.RONDA_SCREENSHOTS;
    await inspect(page, name, isThorough ? LOOKS : [LOOKS[sizes.length % LOOKS.length]]);
    for (const path of await page.locator('a[href]').evaluateAll((links) => links.map((link) => link.pathname))) {
      if (routeOf(path) && !toVisit.has(routeOf(path))) toVisit.set(routeOf(path), path);
    }
  }

  async function checkWithTabs(name) {
    await check(name);
    const tabs = page.getByRole('tab');
    for (let index = 1; index < (await tabs.count()); index++) {
      await tabs.nth(index).click();
      await expect(page.locator(`[aria-labelledby="${await tabs.nth(index).getAttribute('id')}"]`)).toBeVisible();
      await check(`${name}-${await tabs.nth(index).getAttribute('data-value')}`);
    }
  }

  for (const path of toVisit.values()) {
    const name = path.slice(1).replaceAll('/', '-');
    await page.goto(sandbox.origin + path);
    await checkWithTabs(name);
    // An asset's tabs are the only ones that no link leads to.
    if (path === '/dashboard/attack-surface') {
      await page.locator('.link-button').first().click();
      await page.getByRole('tablist').waitFor();
      await checkWithTabs(`${name}-asset`);
    }
  }

  expect([...toVisit.keys()].sort(), 'pages that a link leads to').toEqual(routes.map(({ path }) => path).sort());
  const inOrder = sizes.sort((a, b) => a.size - b.size).map(({ name, size }) => `${size} (${name})`);
  process.stdout.write(
    `${sizes.length} screens loaded from ${inOrder[0]} to ${inOrder.at(-1)} bytes of gzipped script\n`,
  );
});

test('the pages around the dashboard are accessible, and keep the chosen theme', async ({ page, sandbox }) => {
  await sandbox.serve();
  await page.goto(`${sandbox.origin}/en`);
  await page.locator('[data-theme-switch]').click();
  for (const path of ['/en', '/privacy-policy', '/en/terms-and-condition', '/tiada', '/en/login']) {
    await page.goto(sandbox.origin + path);
    await expect(page.locator('html')).toHaveAttribute('lang', path.startsWith('/en') ? 'en' : 'id');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
    await inspect(page, `public${path.replaceAll('/', '-')}`);
  }
});
