import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { notice, once, projectRoot, run } from './system.mjs';

/** An installed package has only the launcher and `dist`, and nothing to install or build. */
export const isCheckout = existsSync(path.join(projectRoot, 'api/src'));

const lock = path.join(projectRoot, '.launcher-lock');

/** @param {string[]} files relative to the project */
function digestOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(path.join(projectRoot, file)));
  return hash.digest('hex');
}

/** @param {string} folder */
function filesUnder(folder) {
  return readdirSync(path.join(projectRoot, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.includes('.test.'))
    .map((entry) => path.relative(projectRoot, path.join(entry.parentPath, entry.name)))
    .sort();
}

export async function ensureInstalled() {
  const modules = path.join(projectRoot, 'node_modules');
  const stamp = digestOf(['package-lock.json']);
  await once({ stampFile: path.join(modules, '.ronda-installed'), stamp, lock }, () => {
    notice('installing packages');
    // `npm ci` would delete the folder from under an `npm install` that called us as its `prepare` step.
    const command = existsSync(modules) ? ['install', '--no-save'] : ['ci'];
    run('npm', [...command, '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']);
  });
}

function siteSources() {
  const configuration = ['package-lock.json', 'site/astro.config.mjs', 'site/astro-i18next.config.cjs'];
  const messagesBesideCode = filesUnder('api/src').filter((file) => file.split(path.sep).includes('locales'));
  return [
    ...configuration,
    ...messagesBesideCode,
    ...['site/src', 'site/public', 'shared', 'content'].flatMap(filesUnder),
  ];
}

export async function ensureBuilt() {
  const stamp = digestOf(siteSources());
  await once({ stampFile: path.join(projectRoot, 'site/dist/.ronda-built'), stamp, lock }, () => {
    notice('building the site');
    run('astro', ['build', '--root', 'site', '--silent'], { env: { NODE_ENV: 'production' } });
  });
}

/** Writes `dist`, which is what `npm pack` ships. */
export async function ensurePackaged() {
  await ensureBuilt();
  const stamp = digestOf(['package.json', ...siteSources(), ...['api/src', 'api/build'].flatMap(filesUnder)]);
  await once({ stampFile: path.join(projectRoot, 'dist/.ronda-built'), stamp, lock }, () => {
    notice('building the package');
    run('node', ['--disable-warning=ExperimentalWarning', 'api/build/main.ts']);
  });
}
