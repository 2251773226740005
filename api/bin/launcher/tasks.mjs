import { ensureBrowser } from './browser.mjs';
import { ensureBuilt, ensurePackaged } from './checkout.mjs';
import { run } from './system.mjs';

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
const tool = (program, args, env = {}) => run(program, args, { env, isResult: true });

/**
 * @param {string} project
 * @param {string[]} args
 */
async function vitest(project, args) {
  await ensureBuilt();
  tool('vitest', ['run', '--config', 'api/test/vitest.config.ts', '--project', project, ...args]);
}

/** @param {string[]} args */
async function browserTests(args) {
  await ensureBuilt();
  tool('playwright', ['test', '--config', 'site/e2e', ...args], { RONDA_BROWSER: await ensureBrowser() });
}

/**
 * What the npm scripts do, once Node 24 and the packages are in place.
 * @type {Record<string, (args: string[]) => void | Promise<void>>}
 */
const tasks = {
  build: ensurePackaged,
  test: async () => {
    await vitest('default', []);
    await browserTests([]);
  },
  'test:unit': (args) => vitest('default', args),
  'test:browser': browserTests,
  'test:mysql': (args) => vitest('mysql', args),
  'test:samples': (args) => vitest('samples', args),
  'test:package': (args) => vitest('package', args),
  lint: (args) => tool('biome', ['check', '--error-on-warnings', ...args]),
  types: () => {
    tool('tsc', ['--project', 'tsconfig.json']);
    tool('astro', ['check', '--root', 'site', '--minimumFailingSeverity', 'warning']);
  },
  imports: () => tool('depcruise', ['api', 'shared', 'site/src', '--config', '.dependency-cruiser.cjs']),
  unused: () => tool('knip', []),
  fuzz: (args) => tool('node', ['api/test/fuzz/main.ts', ...args]),
  'record:api': () => tool('node', ['api/test/upgrade/record-api.ts']),
  'record:upgrade': () => tool('node', ['api/test/upgrade/record.ts']),
  bench: async (args) => {
    await ensureBuilt();
    tool('node', ['api/bench/main.ts', ...args]);
  },
};

/**
 * @param {string | undefined} name
 * @param {string[]} args
 */
export async function runTask(name, args) {
  const task = tasks[name ?? ''];
  if (!task) throw new Error(`unknown task; the tasks are ${Object.keys(tasks).join(', ')}`);
  await task(args);
}
