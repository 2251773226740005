import {
  closeSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { codeOf } from '../errors.ts';
import { randomToken } from './tokens.ts';

export const keyFileIn = (dataDir: string): string => path.join(dataDir, 'secret.key');

export function readKeyFile(file: string): string | undefined {
  return statSync(file, { throwIfNoEntry: false }) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** A renamed file can get its old name back in a power cut, until its folder is flushed. */
export function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  if (process.platform === 'win32') return;
  const folder = openSync(path.dirname(to), 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

function writeDraft(file: string, key: string): string {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${key}\n`, { mode: 0o600, flush: true });
  return draft;
}

export function writeKeyFile(file: string, key: string): void {
  renameDurably(writeDraft(file, key), file);
}

/** The key in the data folder, made at first run. */
export function readOrCreateSecretKey(dataDir: string): string {
  const file = keyFileIn(dataDir);
  if (readKeyFile(file) === undefined) {
    // A link appears whole or not at all, so two first runs agree on one key.
    const draft = writeDraft(file, randomToken());
    try {
      linkSync(draft, file);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readKeyFile(file) as string;
}
