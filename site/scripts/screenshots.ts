// Photographs `ronda demo` for the landing page and the README, and the landing page for link previews. See docs/public-site.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium, type Page } from '@playwright/test';
import { type Locale, localePath, locales } from '#shared/catalog/locales.ts';
import { screenSizes, type TourScreen, tourScreens } from '#site/features/home/screens.ts';

const RONDA = fileURLToPath(new URL('../../api/bin/ronda.mjs', import.meta.url));
const FOLDER = fileURLToPath(new URL('../public/screenshots/', import.meta.url));
const README_PICTURE = fileURLToPath(new URL('../../docs/overview.png', import.meta.url));
/** Down to the second row's figures, which keeps a PNG under 200 kB. */
const README_PART = { x: 0, y: 0, width: 1440, height: 734 };
const CARD_SIZE = { width: 1200, height: 630 };

const { values: options } = parseArgs({
  options: { browser: { type: 'string' }, port: { type: 'string', default: '4399' } },
});
const origin = `http://127.0.0.1:${options.port}`;

async function search(page: Page): Promise<void> {
  await page.locator('main form input:not([type=date], [type=radio])').first().fill('bankcontoh.example');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').locator('.checkbox').first().click();
  await page.getByRole('dialog').locator('.button-primary').click();
  await page.locator('mark').first().waitFor();
}

const screens: Record<TourScreen, { path: string; prepare?(page: Page): Promise<void> }> = {
  overview: { path: '/dashboard' },
  findings: { path: '/dashboard/findings' },
  search: { path: '/dashboard/dark-web', prepare: search },
  cve: { path: '/dashboard/cve' },
};

async function settle(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector('astro-island[ssr], .skeleton'));
  // Charts and menus take a moment to follow a new size.
  await page.waitForTimeout(1000);
}

/** Runs in the page. It leaves out the demo's set-up notices, and on a phone goes past a form to its results. */
function arrange(): number {
  for (const notice of document.querySelectorAll<HTMLElement>('.notice, .checklist')) notice.style.display = 'none';
  getSelection()?.removeAllRanges();
  document.querySelector<HTMLElement>(':focus')?.blur();
  scrollTo(0, 0);
  const top = document.querySelector('main table')?.getBoundingClientRect().top ?? 0;
  if (innerWidth < 600 && document.querySelector('main select')) scrollTo(0, top - 16);
  return scrollY;
}

/** Through the browser's own protocol, which writes WebP. */
async function photograph(page: Page, name: string, size: { width: number; height: number }): Promise<void> {
  await page.setViewportSize(size);
  await settle(page);
  const y = await page.evaluate(arrange);
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y, ...size, scale: size.width < 600 ? 1.5 : 1.25 };
  const { data } = await session.send('Page.captureScreenshot', { format: 'webp', quality: 76, clip });
  writeFileSync(`${FOLDER}${name}.webp`, data, 'base64');
}

async function photographIn(page: Page, locale: Locale): Promise<void> {
  for (const name of tourScreens) {
    await page.goto(origin + localePath(locale, screens[name].path));
    await settle(page);
    await screens[name].prepare?.(page);
    await photograph(page, `${locale}-${name}-narrow`, screenSizes.narrow);
    await photograph(page, `${locale}-${name}-wide`, screenSizes.wide);
    if (locale === 'en' && name === 'overview')
      await page.screenshot({ path: README_PICTURE, fullPage: true, clip: README_PART });
  }
  await page.setViewportSize(CARD_SIZE);
  await page.goto(`${origin}/${locale}`);
  await page.screenshot({ path: `${FOLDER}${locale}-card.jpg`, quality: 85, animations: 'disabled' });
}

async function signInOf(output: NodeJS.ReadableStream): Promise<{ email: string; password: string }> {
  for await (const text of output) {
    const [, email, password] = /as (\S+) with the password (\S+)/.exec(String(text)) ?? [];
    if (email && password) return { email, password };
  }
  throw new Error('the demo ended before it printed a sign-in');
}

mkdirSync(FOLDER, { recursive: true });
// biome-ignore lint/style/noProcessEnv: handed on to the command, not read
const env = { ...process.env, RONDA_OFFLINE: '1', HOST: '127.0.0.1', PORT: options.port, PUBLIC_URL: origin };
const demo = spawn(process.execPath, [RONDA, 'demo'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
const ended = once(demo, 'exit');
try {
  const { email, password } = await signInOf(demo.stdout);
  // Text without coloured fringes scales better, and makes smaller files.
  await using browser = await chromium.launch({ executablePath: options.browser, args: ['--disable-lcd-text'] });
  const page = await browser.newPage();
  await page.goto(`${origin}/login`);
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.waitForURL('**/dashboard');
  for (const locale of locales) await photographIn(page, locale);
} finally {
  demo.kill();
  await ended;
}
