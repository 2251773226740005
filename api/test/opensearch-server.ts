// Installs OpenSearch from conda-forge, and runs it on loopback with a throwaway data folder.
import { spawn } from 'node:child_process';
import { once as nextEvent } from 'node:events';
import { chmodSync, chownSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheDir } from '../bin/launcher/system.mjs';
import { condaPrefix } from './programs.ts';
import { freePort } from './servers.ts';

/** OpenSearch refuses to run as root, and the user that it then runs as cannot read root's folders. */
const isRoot = process.getuid?.() === 0;
const NOBODY = 65534;
/** As OpenSearch ships. Its memory breaker counts garbage as in use, and can make only this collector clear it. */
const COLLECTOR = ['-XX:+UseG1GC', '-XX:G1ReservePercent=25', '-XX:InitiatingHeapOccupancyPercent=30'];

export async function startOpenSearch({ javaOptions = '-Xms512m -Xmx512m -XX:TieredStopAtLevel=1' } = {}) {
  const prefix = await condaPrefix('opensearch=3.5', isRoot ? '/var/cache/ronda' : cacheDir);
  const home = path.join(prefix, 'libexec', 'opensearch');
  mkdirSync(path.join(home, 'plugins'), { recursive: true });

  const folder = mkdtempSync('/var/tmp/ronda-opensearch-');
  cpSync(path.join(home, 'config', 'log4j2.properties'), path.join(folder, 'log4j2.properties'));
  writeFileSync(
    path.join(folder, 'jvm.options'),
    ['-javaagent:agent/opensearch-agent.jar', ...COLLECTOR, ''].join('\n'),
  );
  const port = await freePort();
  const settings = {
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': port,
    'transport.port': await freePort(),
    'path.data': path.join(folder, 'data'),
    'path.logs': path.join(folder, 'logs'),
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  writeFileSync(path.join(folder, 'opensearch.yml'), JSON.stringify(settings));
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  chmodSync(folder, 0o700);

  const server = spawn(path.join(home, 'bin', 'opensearch'), {
    cwd: home,
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    env: {
      PATH: '/usr/bin:/bin',
      OPENSEARCH_JAVA_HOME: path.join(prefix, 'lib', 'jvm'),
      OPENSEARCH_PATH_CONF: folder,
      OPENSEARCH_TMPDIR: folder,
      OPENSEARCH_JAVA_OPTS: `${javaOptions} -Djava.io.tmpdir=${folder}`,
    },
  });
  let output = '';
  for (const stream of [server.stdout, server.stderr])
    stream.on('data', (text) => {
      output = (output + text).slice(-5000);
    });
  const exited = nextEvent(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 2000 && server.exitCode === null; tries++) {
    const health = await fetch(`${url}/_cluster/health?wait_for_status=green`).catch(() => undefined);
    if (health?.ok) return { url, port, [Symbol.asyncDispose]: stop };
    await sleep(250);
  }
  await stop();
  throw new Error(`OpenSearch did not start:\n${output}`);
}
