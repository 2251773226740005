// Installs MySQL 8.4 from conda-forge, and runs it on loopback with a throwaway data folder.
import { execFileSync, spawn } from 'node:child_process';
import { once as nextEvent } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import mysql from 'mysql2/promise';
import { cacheDir, installFromCondaForge, once } from '../bin/launcher/system.mjs';
import { freePort } from './servers.ts';

const PACKAGE = 'mysql-server=8.4';

async function waitForVersion(url, folder) {
  for (let tries = 0; tries < 240; tries++) {
    const connection = await mysql.createConnection(url).catch(() => sleep(250));
    if (!connection) continue;
    const [[{ version }]] = await connection.query('SELECT VERSION() AS version');
    await connection.end();
    return version;
  }
  throw new Error(`MySQL did not start:\n${readFileSync(path.join(folder, 'error.log'), 'utf8')}`);
}

/** Each test makes its own tables, and none has to survive a crash of the machine. */
const UNSYNCED = [
  '--skip-log-bin',
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-flush-method=nosync',
  '--innodb-doublewrite=OFF',
  '--performance-schema=OFF',
];

export async function startMysql(settings) {
  const prefix = path.join(cacheDir, 'mysql-8.4');
  await once({ stampFile: path.join(prefix, '.ready'), stamp: PACKAGE, lock: `${prefix}.lock` }, () =>
    installFromCondaForge(PACKAGE, prefix),
  );

  const mysqld = path.join(prefix, 'bin', 'mysqld');
  const folder = mkdtempSync(path.join(tmpdir(), 'ronda-mysql-'));
  const options = [
    '--no-defaults',
    `--user=${userInfo().username}`,
    `--datadir=${folder}/data`,
    `--log-error=${folder}/error.log`,
  ];
  execFileSync(mysqld, [...options, '--initialize-insecure']);
  const port = await freePort();
  const listening = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`, '--mysqlx=OFF'];
  const server = spawn(mysqld, [...options, ...listening, ...settings], { stdio: 'ignore' });
  const exited = nextEvent(server, 'exit');
  const teardown = async () => {
    server.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    const url = `mysql://root@127.0.0.1:${port}`;
    const version = await waitForVersion(url, folder);
    if (!version.startsWith('8.4.')) throw new Error(`expected MySQL 8.4, not ${version}`);
    return { url, version, pid: server.pid, teardown };
  } catch (error) {
    await teardown();
    throw error;
  }
}

export async function setup() {
  const { url, version, teardown } = await startMysql(UNSYNCED);
  process.stdout.write(`Testing against MySQL ${version}\n`);
  process.env.RONDA_TEST_MYSQL_URL = url;
  return teardown;
}
