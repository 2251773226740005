import type { Settings } from '#platform/config/settings.ts';
import { Vault } from '#platform/crypto/vault.ts';
import { type Databases, openDatabases } from '#platform/db/open.ts';
import type { Engine } from '#platform/db/whole/engine.ts';
import { engineOf } from '#platform/db/whole/engine-of.ts';
import { describeOwn } from '#platform/db/whole/own-tables.ts';
import { markFinished, markUnfinished, requireFinished, selectIn } from '#platform/db/whole/unfinished.ts';
import { ExplainedError } from '#platform/errors.ts';
import {
  checkOf,
  givenKey,
  loadVault,
  prepareDataDir,
  requireAlone,
  saveVault,
  storedKeyCheck,
  WrongKeyError,
} from '#platform/store.ts';
import { recordForOperator } from '../audit/for-operator.ts';
import { rekeyCredentials } from './credentials.ts';
import { rekeyDigests } from './digests.ts';
import { beginNewKey, findNewKey, installNewKey } from './keys.ts';
import type { Rekeying } from './rekeying.ts';
import { resealValues } from './sealed-values.ts';

const COMMAND = 'key rotate';

interface RotationOptions {
  /** Otherwise one is generated. */
  newKey?: string;
  onProgress?(step: string): void;
}

/** How many values neither key opens, by place. */
type Unreadable = Record<string, number>;

async function rekey(rekeying: Rekeying, engine: Engine, onProgress: (step: string) => void): Promise<void> {
  const { db, to } = rekeying;
  await rekeyCredentials(rekeying, (count) => onProgress(`${count.toLocaleString('en')} credentials`));
  await resealValues(rekeying, await describeOwn(engine));
  onProgress('mail, attachments, reports and settings');
  await rekeyDigests(rekeying);
  onProgress('digests');
  await db.transaction(async () => {
    await saveVault(db, to);
    await recordForOperator(db, 'keyRotated');
  });
}

async function currentVault({ db }: Databases, settings: Settings): Promise<Vault> {
  const [key, check] = [givenKey(settings), await storedKeyCheck(selectIn(db))];
  if (!key || checkOf(key) !== check) throw new WrongKeyError();
  return loadVault(db, key);
}

/** Nothing else may run meanwhile, nor after a stop until it has been run again to its end. */
export async function rotateKey(
  settings: Settings,
  { newKey, onProgress = () => {} }: RotationOptions = {},
): Promise<Unreadable> {
  prepareDataDir(settings.dataDir);
  await using held = new AsyncDisposableStack();
  const databases = await openDatabases(settings, async (found) => {
    const select = selectIn(found.db);
    const isBegun = await requireFinished(select, COMMAND);
    if (!(await storedKeyCheck(select))) throw new ExplainedError('this installation has no key yet');
    if (!isBegun) await currentVault(found, settings);
    held.use(await requireAlone(await engineOf(found, settings)));
  });
  const { db, corpus } = databases;
  held.defer(async () => void (await Promise.all([db.close(), corpus.close()])));

  const unreadable: Unreadable = {};
  const begun = await requireFinished(selectIn(db), COMMAND);
  let key = begun && findNewKey(settings, newKey, begun.detail);
  // A rotation that was stopped at its very end has only the key's file left to do.
  if (!key || checkOf(key) !== (await storedKeyCheck(selectIn(db)))) {
    const from = await currentVault(databases, settings);
    const usedKeys = [...from.earlier, from].map(({ secretKey }) => secretKey);
    key ??= beginNewKey(settings, newKey, usedKeys);
    await markUnfinished(db, { command: COMMAND, detail: checkOf(key) });
    const onUnreadable = (place: string): void => {
      unreadable[place] = (unreadable[place] ?? 0) + 1;
    };
    const rekeying = { db, corpus, from, to: new Vault(key, usedKeys), onUnreadable };
    await rekey(rekeying, await engineOf(databases, settings), onProgress);
  }
  installNewKey(settings, key);
  await markFinished(db);
  return unreadable;
}
