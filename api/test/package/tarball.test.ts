// The package as a user gets it: packed, installed outside the checkout, and started by the Node that runs npm.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { forgotPassword } from '#shared/contract/auth.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { asVisitor, signedIn } from '#test/client.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { startSmtp } from '#test/servers.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { projectRoot } from '../../bin/launcher/system.mjs';

let sandbox;
let home;
let env;
let shipped;

async function run(program, args, { cwd = home, input = '' } = {}) {
  const running = promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 });
  running.child.stdin.end(input);
  return (await running).stdout;
}

/** Resolves to what the command printed on starting. */
async function start(command, settings = {}) {
  // A group of its own, because npx does not pass a signal on.
  const child = spawn('npx', ['--no', 'ronda', command], { cwd: home, env: { ...env, ...settings }, detached: true });
  const closed = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGTERM');
    await closed;
  });
  const [greeting] = await Promise.race([once(child.stdout, 'data'), closed]);
  expect(String(greeting), errors).toContain('Ronda is running at');
  return String(greeting);
}

beforeAll(async () => {
  sandbox = await createSandbox();
  home = path.join(sandbox.folder, 'a folder');
  mkdirSync(home);
  writeFileSync(path.join(home, 'package.json'), '{}');
  const usersNode = path.dirname(process.env.npm_node_execpath ?? process.execPath);
  const otherFolders = process.env.PATH.split(path.delimiter).filter((folder) => !folder.startsWith(projectRoot));
  const own = Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name));
  env = { ...Object.fromEntries(own), ...sandbox.env, PATH: [usersNode, ...otherFolders].join(path.delimiter) };

  const packed = await run('npm', ['pack', '--silent', '--pack-destination', sandbox.folder], { cwd: projectRoot });
  const tarball = path.join(sandbox.folder, packed.trim().split('\n').at(-1));
  await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', '--ignore-scripts', tarball]);
  shipped = path.join(home, 'node_modules/ronda');
});
afterAll(() => sandbox[Symbol.asyncDispose]());

test('it ships no sources, tests, build tools or paths of the machine that built it', () => {
  const files = globSync('**', { cwd: shipped, exclude: ['node_modules'] })
    .map((file) => path.join(shipped, file))
    .filter((file) => statSync(file).isFile());
  expect(files.length).toBeGreaterThan(500);
  expect(files.filter((file) => /\.(tsx?|astro)$|\.(test|spec|fixture)\./.test(file))).toEqual([]);
  expect(files.filter((file) => readFileSync(file).includes(projectRoot))).toEqual([]);

  const installed = Object.keys(JSON.parse(readFileSync(path.join(home, 'package-lock.json'), 'utf8')).packages);
  const tools = /node_modules\/(astro|astro-i18next|vite|esbuild|rolldown|sharp|react|vitest|playwright)$/;
  expect(installed.filter((folder) => tools.test(folder))).toEqual([]);
});

test('every module that it names, lazily or as a thread, is there', () => {
  const names = /(?:from |import\(|new URL\()'((?:\.\.?\/|#)[^']+\.[jt]s)'/g;
  const dist = path.join(shipped, 'dist');
  const { imports } = JSON.parse(readFileSync(path.join(dist, 'package.json'), 'utf8'));
  const named = globSync('{api,shared}/**/*.js', { cwd: dist }).flatMap((file) =>
    [...readFileSync(path.join(dist, file), 'utf8').matchAll(names)].map(([, name]) => {
      const [, alias, rest] = /^(#\w+\/)(.*)/.exec(name) ?? [];
      return alias ? path.join(dist, imports[`${alias}*`].replace('*', rest)) : path.join(dist, file, '..', name);
    }),
  );
  expect(named).toContain(path.join(dist, 'api/src/cli/worker-thread.js'));
  expect(named.filter((file) => !statSync(file, { throwIfNoEntry: false }))).toEqual([]);
});

test('the overridden packages stay patched', async () => {
  // A new override needs a check here, and its package in api/build/held-packages.ts if the API imports it.
  expect(Object.keys(manifest.overrides).sort()).toEqual(['astro-i18next', 'csurf', 'i18next-http-backend']);
  const { packages } = JSON.parse(readFileSync(path.join(home, 'package-lock.json'), 'utf8'));
  const versionsOf = (name) =>
    Object.entries(packages).flatMap(([folder, { version }]) => (folder.endsWith(`modules/${name}`) ? version : []));
  expect(versionsOf('cookie').filter((version) => /^0\.[0-6]\./.test(version))).toEqual([]);
  expect([...versionsOf('csurf'), ...versionsOf('i18next-http-backend')]).toEqual([]);
  expect(versionsOf('xlsx')).toEqual(['0.20.3']);
  expect(readFileSync(path.join(shipped, 'dist/site/dist/server/licenses.md'), 'utf8')).not.toContain('http-backend');

  // Before 0.7, `cookie` let a name smuggle in further attributes.
  const { default: csurf } = await import(pathToFileURL(path.join(shipped, 'dist/held/csurf.js')).href);
  const protect = csurf({ cookie: { key: 'name=value; Domain' } });
  const response = { getHeader() {}, setHeader() {} };
  expect(() => protect({ method: 'GET', headers: {}, cookies: {} }, response, () => {})).toThrow('name is invalid');
});

test('it imports, serves pages, signs in and runs jobs', async () => {
  const owner = 'owner@example.com';
  const create = ['org', 'create', '--name', 'Contoh', '--owner', owner, '--verified-domain', 'example.com'];
  await run('npx', ['--no', 'ronda', ...create, '--password-stdin'], { input: `${PASSWORD}\n` });
  writeFileSync(path.join(home, 'leak.txt'), 'budi@example.com:sandi-1\nani@example.org:sandi-2\n');
  const counts = await run('npx', ['--no', 'ronda', 'import', 'combo', 'leak.txt', '--json']);
  expect(JSON.parse(counts)).toMatchObject({ read: 2, added: 2 });

  using smtp = await startSmtp();
  await start('serve', { SMTP_URL: smtp.url });
  const call = await signedIn(sandbox.origin, owner);
  expect((await call(listFindings, {})).items).toHaveLength(1);
  expect((await fetch(`${sandbox.origin}${API_PREFIX}/openapi.json`)).status).toBe(200);

  for (const page of ['/en', '/en/login']) {
    const html = await (await fetch(sandbox.origin + page)).text();
    const island = /<astro-island[^>]* component-url="([^"]+)"/.exec(html)[1];
    const styles = /<link rel="stylesheet" href="([^"]+)"/.exec(html)[1];
    expect((await fetch(sandbox.origin + island)).headers.get('content-type')).toContain('javascript');
    expect(await (await fetch(sandbox.origin + styles)).text()).toContain('{');
    expect(html).toContain('Sign in');
  }

  // The import had no mail server, so only the job thread can have sent this.
  await asVisitor(sandbox.origin, forgotPassword, { email: owner });
  await expect.poll(() => smtp.mails.flatMap((mail) => mail.recipients), { timeout: 120_000 }).toContain(owner);
});

test('its demo signs in to sample data', async () => {
  const [, email, password] = /Sign in as (\S+) with the password (\S+)/.exec(await start('demo'));
  const call = await signedIn(sandbox.origin, email, password);
  expect((await call(listFindings, {})).items.length).toBeGreaterThan(3);
});
