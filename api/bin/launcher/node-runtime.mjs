import { spawn } from 'node:child_process';
import { once as nextEvent } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cacheDir, findProgram, installFromCondaForge, isWindows, notice, once, run } from './system.mjs';

const PINNED_NODE = '24.16.0';
const prefix = path.join(cacheDir, `node-${PINNED_NODE}`);

export function hasSuitableNode() {
  return Number.parseInt(process.versions.node, 10) >= 24;
}

function installedNode() {
  const program = isWindows ? 'node.exe' : 'node';
  const node = [['bin'], [], ['node_modules', 'node', 'bin']]
    .map((folders) => path.join(prefix, ...folders, program))
    .find((file) => existsSync(file));
  if (!node) throw new Error(`Node ${PINNED_NODE} is missing from ${prefix}. Delete that folder, or install Node 24.`);
  return node;
}

function installNode() {
  notice(`this is Node ${process.versions.node}; putting Node ${PINNED_NODE} in ${prefix}`);
  if (findProgram('micromamba', 'mamba', 'conda')) {
    try {
      installFromCondaForge(`nodejs=${PINNED_NODE}`, prefix);
      return;
    } catch {
      notice('conda-forge did not give it; trying npm');
    }
  }
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(prefix, { recursive: true });
  writeFileSync(path.join(prefix, 'package.json'), JSON.stringify({ private: true, allowScripts: { node: true } }));
  run('npm', ['install', '--prefix', prefix, '--ignore-scripts=false', `node@${PINNED_NODE}`], { cwd: prefix });
  installedNode();
}

/** @param {string[]} args */
export async function relaunchOnSuitableNode(args) {
  await once({ stampFile: path.join(prefix, '.ready'), stamp: PINNED_NODE, lock: `${prefix}.lock` }, installNode);
  const child = spawn(installedNode(), args, { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  const [code] = await nextEvent(child, 'exit');
  process.exit(code ?? 1);
}

/** A launcher that is killed outright cannot pass the signal on, so its child watches the channel. */
export function stopWithLauncher() {
  if (!process.channel) return;
  process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.channel.unref();
}
