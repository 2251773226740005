import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createEmptyDatabase } from './mysql-databases.ts';
import { freePort } from './servers.ts';

export const RONDA = fileURLToPath(new URL('../bin/ronda.mjs', import.meta.url));
export const PASSWORD = 'sandi-uji-9-ronda';

/** An empty installation, offline, on SQLite or on the test run's MySQL, with the real `ronda` command. */
export async function createSandbox(settings = {}, command = RONDA) {
  const folder = mkdtempSync(path.join(tmpdir(), 'ronda-test-'));
  const { PATH, HOME, TZ, TMPDIR, NODE_COMPILE_CACHE, RONDA_TEST_MYSQL_URL: mysqlUrl } = process.env;
  const env = {
    PATH,
    HOME,
    TZ,
    TMPDIR,
    // Apart from the test runner's: `ronda` sets V8 flags, and each would discard what the other has compiled.
    NODE_COMPILE_CACHE: NODE_COMPILE_CACHE && path.join(NODE_COMPILE_CACHE, 'commands'),
    RONDA_OFFLINE: '1',
    RONDA_DATA_DIR: path.join(folder, 'data'),
    DATABASE_URL: mysqlUrl && !('DATABASE_URL' in settings) ? await createEmptyDatabase(mysqlUrl) : undefined,
    PORT: String(await freePort()),
    ...settings,
  };
  const children = [];
  /** A program and its arguments, through which each command is started. */
  const prefix = [];
  const commandLine = (args) => {
    const [program, ...rest] = [...prefix, process.execPath, ...args];
    return [program, rest];
  };

  function write(name, content) {
    writeFileSync(path.join(folder, name), content);
    return path.join(folder, name);
  }

  function run(args, { input = '', ...moreSettings } = {}) {
    return new Promise((resolve) => {
      const options = { env: { ...env, ...moreSettings }, cwd: folder, maxBuffer: 2 ** 28 };
      const child = execFile(...commandLine([command, ...args]), options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
      const exited = new Promise((resolve) => child.on('close', resolve));
      children.push((signal) => child.kill(signal) && exited);
      child.stdin.end(input);
    });
  }

  /** Starts a script, and resolves once it has printed something. */
  async function start(args, moreSettings = {}) {
    const child = spawn(...commandLine(args), { env: { ...env, ...moreSettings }, cwd: folder });
    const exited = once(child, 'close');
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].on('data', (text) => {
        output[stream] += text;
      });
    }
    const stop = async (signal = 'SIGTERM') => {
      child.kill(signal);
      return (await exited)[0];
    };
    children.push(stop);
    await Promise.race([once(child.stdout, 'data'), exited]);
    if (!output.stdout) throw new Error(`it ended without a word:\n${output.stderr}`);
    return { pid: child.pid, output, stop };
  }

  async function createOrganisation(name, owner, ...flags) {
    const result = await run(['org', 'create', '--name', name, '--owner', owner, '--password-stdin', ...flags], {
      input: `${PASSWORD}\n`,
    });
    if (result.code !== 0) throw new Error(result.stderr);
  }

  return {
    folder,
    env,
    prefix,
    origin: `http://127.0.0.1:${env.PORT}`,
    write,
    run,
    start,
    createOrganisation,
    serve: (args = [], moreSettings = {}) => start([command, 'serve', ...args], moreSettings),
    async [Symbol.asyncDispose]() {
      await Promise.all(children.map((stop) => stop('SIGKILL')));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
