import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadSampleData } from '#shared/contract/setup.ts';
import { signedIn } from '#test/client.ts';
import { RONDA } from '#test/sandbox.ts';
import { visitDashboard } from './dashboard.ts';
import { judge, report, whole } from './measure.ts';
import { serveOrganisation } from './organisation.ts';

const RESTING_TIME = 30_000;

/** Resident megabytes of a process and of all that it has started. */
function memoryOf(root) {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = listing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const sumFrom = (top) =>
    processes.reduce((sum, [pid, parent, size]) => sum + (pid === top ? size : parent === top ? sumFrom(pid) : 0), 0);
  return sumFrom(root) / 1024;
}

async function startDemo(sandbox) {
  const server = await sandbox.start([RONDA, 'demo'], { TMPDIR: sandbox.folder });
  const [, email, password] = /Sign in as (\S+) with the password (\S+)/.exec(server.output.stdout);
  return { server, call: await signedIn(sandbox.origin, email, password) };
}

/** `ronda demo` never uses MySQL, so there the operator loads the same data. */
async function serveSamples(sandbox) {
  const served = await serveOrganisation(sandbox, []);
  await served.call(loadSampleData, {});
  return served;
}

export async function benchRest({ smallest }) {
  await using engine = await smallest();
  await using sandbox = await engine.createInstallation();
  const { server, call } = await (engine.serverPid ? serveSamples(sandbox) : startDemo(sandbox));
  await visitDashboard(sandbox.origin, call);
  await sleep(RESTING_TIME);
  const [ronda, database] = [memoryOf(server.pid), engine.serverPid ? memoryOf(engine.serverPid) : 0];
  report('At rest, with the demo data', `${whole(ronda)} MB${database ? `, and ${whole(database)} MB in mysqld` : ''}`);
  judge('Memory at rest, all processes together', ronda + database, { under: 400, unit: ' MB' });
}
