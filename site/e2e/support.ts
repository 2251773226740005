import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { createSandbox, PASSWORD, RONDA } from '#test/sandbox.ts';

export { expect };

// The package's own builder sends axe to the browser twice for each run, and opens a page to finish it in.
const axeSource = readFileSync(
  createRequire(import.meta.resolve('@axe-core/playwright')).resolve('axe-core/axe.min.js'),
  'utf8',
);

const KEY_STARTS = readdirSync(new URL('../../content/locales/id', import.meta.url)).map((file) => file.split('.')[0]);
const UNTRANSLATED = new RegExp(`(?<![\\w.@/-])(${KEY_STARTS.join('|')})\\.[a-zA-Z][\\w.-]*|\\{\\{|\\$t\\(`, 'g');
const HOST_OR_FILE = /\.(example|test|com|org|net|id|csv|xlsx|json|txt|zip|pdf)\.?$/;

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = await createSandbox();
    await use(sandbox);
    await sandbox[Symbol.asyncDispose]();
  },

  /** Any script, hydration or content-policy error fails the test. A refused call is the test's own business. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function signIn(page, email, password = PASSWORD) {
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.waitForURL(({ pathname }) => pathname.includes('/dashboard'));
}

async function violationsOn(page) {
  for (const frame of page.frames()) {
    if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(`${axeSource};undefined`);
  }
  return page.evaluate(async () => {
    // The sidebar is the same everywhere and a quarter of the work, so only the overview answers for it.
    const exclude = location.pathname.endsWith('/dashboard') ? [] : ['#sidebar'];
    const { violations } = await window.axe.run(
      { exclude },
      {
        runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'],
        // Every rule still runs, but what passes is not described.
        resultTypes: ['violations'],
      },
    );
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  });
}

/** Keys and blanks of messages, in the page's text and in the attributes that are read out or shown. */
async function untranslatedOn(page) {
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll('title, body *:not(script, code, pre)')]
      .flatMap((element) => [
        ...[...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE && node.data),
        ...['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name)),
      ])
      .filter(Boolean),
  );
  return texts.flatMap((text) => text.match(UNTRANSLATED) ?? []).filter((found) => !HOST_OR_FILE.test(found));
}

export const settled = (page) => expect(page.locator('astro-island[ssr], .skeleton')).toHaveCount(0);

export const LOOKS = [
  { width: 390, theme: 'light' },
  { width: 1440, theme: 'dark' },
];

async function showAs(page, { width, theme }) {
  await page.setViewportSize({ width, height: 900 });
  await page.evaluate((theme) => {
    document.documentElement.dataset.theme = theme;
    // Axe would take a control that has scrolled under the drawer's title for one that cannot be reached.
    document.querySelector('.drawer')?.scrollTo(0, 0);
  }, theme);
  // Menus and charts follow a new size a frame or two later.
  await expect.soft
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), `${page.url()}: sideways scroll`)
    .toBeLessThanOrEqual(width);
}

/**
 * Checks the screen as it is now, in both looks. Axe is the costly check, and `axeLooks` can narrow it.
 * RONDA_SCREENSHOTS names a folder to keep the pictures in.
 */
export async function inspect(page, name, axeLooks = LOOKS) {
  await settled(page);
  expect.soft(await untranslatedOn(page), `${name}: untranslated text`).toEqual([]);
  for (const look of LOOKS) {
    await showAs(page, look);
    if (process.env.RONDA_SCREENSHOTS)
      await page.screenshot({
        path: path.join(process.env.RONDA_SCREENSHOTS, `${name}-${look.width}.png`),
        caret: 'initial',
      });
    if (axeLooks.includes(look))
      expect.soft(await violationsOn(page), `${name} at ${look.width}: accessibility`).toEqual([]);
  }
}

export async function signInToDemo(page, sandbox, prefix = '') {
  const demo = await sandbox.start([RONDA, 'demo']);
  const [, email, password] = /as (\S+) with the password (\S+)/.exec(demo.output.stdout);
  await page.goto(`${sandbox.origin}${prefix}/login`);
  await signIn(page, email, password);
  return demo;
}

export function toolsFor(page) {
  return {
    button: (name) => page.getByRole('button', { name, exact: true }),
    field: (label) => page.getByLabel(label, { exact: true }),
    /** Picks an item from the menu of a table's row. */
    async choose(row, item) {
      await page.getByRole('row', { name: row }).getByRole('button').last().click();
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    },
  };
}
