// Checks that need no database.
import { statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Settings } from '#platform/config/settings.ts';
import { messageOf } from '#platform/errors.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { diskOf } from '../state.ts';
import { fault, ok, orOk, type Verdict, warning } from './verdict.ts';

const MEGABYTE = 2 ** 20;
/** Less than an import's batch and its log need. */
const TOO_LITTLE = 100 * MEGABYTE;
/** The largest upload. */
const LITTLE = 1024 * MEGABYTE;

const isLocal = (host: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?)$/.test(host);

export const isOpenToOthers = (file: string): boolean =>
  process.platform !== 'win32' && ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o007) !== 0;

export function checkSettings({ publicUrl, host, trustProxy, offline }: Settings): Verdict[] {
  const { protocol, hostname } = new URL(publicUrl);
  return orOk(
    [
      isLocal(hostname) && !isLocal(host) && warning(`links in mail lead to ${publicUrl}; set PUBLIC_URL`),
      protocol === 'http:' &&
        !isLocal(hostname) &&
        warning('PUBLIC_URL is plain HTTP, so passwords cross the network in the clear; put a proxy with TLS in front'),
      protocol === 'https:' &&
        !trustProxy &&
        warning('behind a proxy all visitors share one rate limit; set RONDA_TRUST_PROXY to the number of proxies'),
      trustProxy === true &&
        warning('RONDA_TRUST_PROXY=true lets a visitor name any address; set the number of proxies'),
    ],
    `Ronda is at ${publicUrl}${offline ? ', and offline' : ''}`,
  );
}

export async function checkDisk({ dataDir }: Settings): Promise<Verdict[]> {
  try {
    await using trial = scratchFile(dataDir);
    await writeFile(trial.path, 'ronda', { flush: true });
  } catch (error) {
    return [fault(`cannot write in ${dataDir} (${messageOf(error)}); check RONDA_DATA_DIR, its owner and its space`)];
  }
  const { free } = await diskOf(dataDir);
  const room = `${Math.floor(free / MEGABYTE).toLocaleString('en')} MB free in ${dataDir}`;
  const short = `only ${room}; make room, or shorten the retention`;
  return [
    free < TOO_LITTLE ? fault(short) : free < LITTLE ? warning(short) : ok(room),
    ...(isOpenToOthers(dataDir) ? [warning(`any user of this machine can enter ${dataDir}; chmod 700 it`)] : []),
  ];
}
