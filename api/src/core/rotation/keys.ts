import type { Settings } from '#platform/config/settings.ts';
import { keyFileIn, readKeyFile, renameDurably, writeKeyFile } from '#platform/crypto/secret-key.ts';
import { randomToken } from '#platform/crypto/tokens.ts';
import { ExplainedError } from '#platform/errors.ts';
import { checkOf, givenKey } from '#platform/store.ts';

// The new key is never put in the database, where the old one, which may have been stolen, would open it.

const SHORTEST_KEY = 32;
const waitingFile = ({ dataDir }: Settings): string => `${keyFileIn(dataDir)}.new`;

/** The key to rotate to, safely on the disk unless the operator keeps it in the environment. */
export function beginNewKey(settings: Settings, typed: string | undefined, usedKeys: string[]): string {
  if (settings.secretKey && typed === undefined)
    throw new ExplainedError('RONDA_SECRET_KEY is set, so choose the new key yourself and pass it with --key-stdin');
  const key = typed ?? randomToken();
  if (key.length < SHORTEST_KEY || /\p{Cc}/u.test(key))
    throw new ExplainedError(`the new key must be one line of at least ${SHORTEST_KEY} characters`);
  if (usedKeys.includes(key)) throw new ExplainedError('that key is in use, or has been; choose another');
  if (!settings.secretKey) writeKeyFile(waitingFile(settings), key);
  return key;
}

/** The key that a stopped rotation was going to. */
export function findNewKey(settings: Settings, typed: string | undefined, check: string): string {
  const candidates = typed === undefined ? [readKeyFile(waitingFile(settings)), givenKey(settings)] : [typed];
  const key = candidates.find((each) => each !== undefined && checkOf(each) === check);
  if (!key) throw new ExplainedError('the rotation that was stopped had another new key; pass that with --key-stdin');
  return key;
}

export function installNewKey(settings: Settings, key: string): void {
  if (settings.secretKey) return;
  writeKeyFile(waitingFile(settings), key);
  renameDurably(waitingFile(settings), keyFileIn(settings.dataDir));
}
