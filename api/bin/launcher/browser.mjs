import { existsSync } from 'node:fs';
import { findProgram, notice, run } from './system.mjs';

const findBrowser = () => findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');

function installDebianChromium() {
  notice('installing Chromium for the browser tests');
  try {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], {
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  } catch {
    notice('apt-get did not give Chromium');
  }
}

/** @returns {Promise<string>} the path of a Chromium or Chrome for Playwright to drive */
export async function ensureBrowser() {
  if (process.env.RONDA_BROWSER) return process.env.RONDA_BROWSER;
  if (!findBrowser() && process.getuid?.() === 0 && findProgram('apt-get')) installDebianChromium();
  const onPath = findBrowser();
  if (onPath) return onPath;

  const { chromium } = await import('@playwright/test');
  try {
    if (!existsSync(chromium.executablePath())) run('playwright', ['install', '--no-shell', 'chromium']);
    return chromium.executablePath();
  } catch {
    throw new Error('no browser for the tests: install Chromium or Chrome, or set RONDA_BROWSER to its path');
  }
}
