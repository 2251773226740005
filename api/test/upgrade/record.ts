// Makes the archive of each pinned commit that has none, by running that commit on SQLite and on MySQL.
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdtempDisposableSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setup as startMysql } from '#test/mysql-server.ts';
import { createSandbox } from '#test/sandbox.ts';
import { projectRoot } from '../../bin/launcher/system.mjs';
import { archivePath, dumpMysql, PINNED_COMMITS, TEST_KEY, writeArchive } from './archive.ts';
import { fill } from './fill.ts';

async function filesOf(command, commit, engine) {
  const settings = { RONDA_SECRET_KEY: TEST_KEY, ...(engine === 'sqlite' && { DATABASE_URL: undefined }) };
  await using sandbox = await createSandbox(settings, command);
  const files = { [`${engine}/recorded.json`]: JSON.stringify({ commit, ...(await fill(sandbox)) }) };
  const { RONDA_DATA_DIR: data, DATABASE_URL: url } = sandbox.env;
  for (const name of globSync('**', { cwd: data })) {
    const file = path.join(data, name);
    if (statSync(file).isFile()) files[`${engine}/data/${name}`] = readFileSync(file);
  }
  if (url) files['mysql/dump.sql'] = await dumpMysql(url);
  else if (/^ +backup /m.test((await sandbox.run(['--help'])).stdout)) {
    const { code, stderr } = await sandbox.run(['backup', 'backup']);
    if (code !== 0) throw new Error(stderr);
    files.backup = readFileSync(path.join(sandbox.folder, 'backup'));
  }
  return files;
}

async function record(commit) {
  using checkout = mkdtempDisposableSync(path.join(tmpdir(), 'ronda-earlier-'));
  const input = execFileSync('git', ['archive', commit], { cwd: projectRoot, maxBuffer: 2 ** 30 });
  execFileSync('tar', ['-x', '-C', checkout.path], { input });
  const command = path.join(checkout.path, 'api/bin/ronda.mjs');
  const lockOf = (folder) => readFileSync(path.join(folder, 'package-lock.json'), 'utf8');
  if (lockOf(checkout.path) === lockOf(projectRoot))
    symlinkSync(path.join(projectRoot, 'node_modules'), path.join(checkout.path, 'node_modules'));
  // Otherwise the first command installs that commit's own packages.
  execFileSync(process.execPath, [command, '--version'], { stdio: 'inherit' });
  await writeArchive(commit, {
    ...(await filesOf(command, commit, 'sqlite')),
    ...(await filesOf(command, commit, 'mysql')),
  });
  process.stdout.write(`Recorded ${commit} in ${Math.ceil(statSync(archivePath(commit)).size / 1024)} KB\n`);
}

const missing = PINNED_COMMITS.filter((commit) => !existsSync(archivePath(commit)));
if (missing.length === 0) {
  process.stdout.write('Every pinned commit has its archive\n');
} else {
  const stopMysql = await startMysql();
  try {
    for (const commit of missing) await record(commit);
  } finally {
    await stopMysql();
  }
}
