import { linkSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from '../errors.ts';
import { randomToken } from './tokens.ts';

/** The key in the data folder, made at first run. */
export function readOrCreateSecretKey(dataDir: string): string {
  const file = path.join(dataDir, 'secret.key');
  if (!statSync(file, { throwIfNoEntry: false })) {
    // A link appears whole or not at all, so two first runs agree on one key.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, `${randomToken()}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, 'utf8').trim();
}
