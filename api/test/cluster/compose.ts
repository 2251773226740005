import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { projectRoot } from '../../bin/launcher/system.mjs';
import { condaPrefix } from '../programs.ts';
import { freePort, startDns } from '../servers.ts';

const run = promisify(execFile);
const programOf = async (name, version) => path.join(await condaPrefix(`${name}=${version}`), 'bin', name);

/** docker-compose.yml as Compose reads it, beside a .env that holds these variables. */
export async function readCompose(variables, ...flags) {
  const folder = mkdtempSync(path.join(tmpdir(), 'ronda-compose-'));
  copyFileSync(path.join(projectRoot, 'docker-compose.yml'), path.join(folder, 'docker-compose.yml'));
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(path.join(folder, '.env'), lines.join(''));
  const options = { cwd: folder, env: { HOME: folder } };
  const { stdout } = await run(
    await programOf('docker-compose', '5'),
    [...flags, 'config', '--format', 'json'],
    options,
  );
  return JSON.parse(stdout);
}

/** Caddy with the compose file's configuration. Only ports differ, and the DNS server that stands in for Docker's. */
export async function startProxy(compose, { folder, port, addresses }) {
  const caddy = await programOf('caddy', '2.11');
  const [source, adapted] = [path.join(folder, 'Caddyfile'), path.join(folder, 'caddy.json')];
  const env = { HOME: folder };
  writeFileSync(source, compose.configs.caddyfile.content);
  const { stdout } = await run(caddy, ['adapt', '--config', source], { env });

  const dns = await startDns(Object.fromEntries(Object.entries(addresses).map(([name, A]) => [name, { A }])));
  const healthPort = await freePort();
  const config = JSON.parse(stdout, (key, value) => {
    if (key === 'dynamic_upstreams') return { ...value, port: String(port), resolver: { addresses: [dns.address] } };
    return key === 'listen' ? [`127.0.0.1:${value[0].endsWith(':2020') ? healthPort : value[0].split(':')[1]}`] : value;
  });
  writeFileSync(adapted, JSON.stringify(config));

  const proxy = spawn(caddy, ['run', '--config', adapted], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(proxy, 'close');
  let log = '';
  const isServing = new Promise((resolve) =>
    proxy.stderr.on('data', (text) => {
      log += text;
      if (log.includes('serving initial configuration')) resolve(true);
    }),
  );
  const stop = async () => {
    proxy.kill('SIGKILL');
    await exited;
    dns[Symbol.dispose]();
  };
  if ((await Promise.race([isServing, exited])) !== true) await stop().then(() => Promise.reject(new Error(log)));
  return { healthUrl: `http://127.0.0.1:${healthPort}/`, [Symbol.asyncDispose]: stop };
}
