import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { text } from 'node:stream/consumers';

const MOUNT = 'mount -t tmpfs -o size=64m tmpfs "$0" && echo mounted && read -r _';

/**
 * Puts a real, small file system at `folder`, which only commands started with `prefix` see. It needs no root, but
 * does need Linux's user namespaces: without them this fails.
 */
export async function mountSmallDisk(folder) {
  mkdirSync(folder, { recursive: true });
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', MOUNT, folder]);
  const ended = once(holder, 'close').catch(() => {});
  const complaint = text(holder.stderr);
  if (!(await Promise.race([once(holder.stdout, 'data'), ended.then(() => false)])))
    throw new Error(`a small disk needs \`unshare\` and user namespaces: ${await complaint}`);
  const path = `/proc/${holder.pid}/root${folder}`;
  const ballast = `${path}/ballast`;
  return {
    path,
    prefix: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    free: () => rmSync(ballast),
    leave(bytes) {
      try {
        for (;;) appendFileSync(ballast, Buffer.alloc(2 ** 20));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
      truncateSync(ballast, statSync(ballast).size - bytes);
    },
    async [Symbol.asyncDispose]() {
      holder.stdin.end();
      await ended;
    },
  };
}
