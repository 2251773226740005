import { mkdirSync } from 'node:fs';
import type { Settings } from './config/settings.ts';
import { keyFileIn, readKeyFile, readOrCreateSecretKey } from './crypto/secret-key.ts';
import { Vault } from './crypto/vault.ts';
import type { Database } from './db/database.ts';
import { keepFirstInstallationValue, readInstallationValue, writeInstallationValue } from './db/installation.ts';
import { type Databases, openDatabases } from './db/open.ts';
import { sql } from './db/sql.ts';
import type { Engine, Select } from './db/whole/engine.ts';
import { engineOf } from './db/whole/engine-of.ts';
import { refuseNamesakes } from './db/whole/own-tables.ts';
import { requireFinished, selectIfThere, selectIn } from './db/whole/unfinished.ts';
import { isOutdated, versionOf } from './db/whole/versions.ts';
import { ExplainedError, messageOf } from './errors.ts';

const KEY_CHECK = 'key check';
const EARLIER_KEYS = 'earlier keys';

/** The databases, and the key to what is in them. */
export interface Store extends Databases {
  vault: Vault;
}

export class WrongKeyError extends ExplainedError {
  constructor(cause = 'this database was made with another secret key') {
    super(`${cause}; restore RONDA_SECRET_KEY or secret.key`);
  }
}

export function prepareDataDir(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new ExplainedError(`cannot use the data folder; check RONDA_DATA_DIR (${messageOf(error)})`);
  }
}

/** Tells keys apart, and gives nothing of one away. */
export const checkOf = (key: string): string => new Vault(key).keyFor(KEY_CHECK);

export const givenKey = ({ secretKey, dataDir }: Settings): string | undefined =>
  secretKey ?? readKeyFile(keyFileIn(dataDir));

export async function storedKeyCheck(select: Select): Promise<string | undefined> {
  const statement = sql`SELECT value FROM installation WHERE name = ${KEY_CHECK}`;
  return (await selectIfThere<{ value: string }>(select, statement))[0]?.value;
}

export async function loadVault(db: Database, key: string): Promise<Vault> {
  const sealed = await readInstallationValue(db, EARLIER_KEYS);
  return new Vault(key, sealed ? JSON.parse(new Vault(key).open(Buffer.from(sealed, 'base64'))) : []);
}

/** From here on, only this vault's key opens the installation. */
export function saveVault(db: Database, vault: Vault): Promise<void> {
  const earlierKeys = JSON.stringify(vault.earlier.map(({ secretKey }) => secretKey));
  return db.transaction(async () => {
    await writeInstallationValue(db, EARLIER_KEYS, vault.seal(earlierKeys).toString('base64'));
    await writeInstallationValue(db, KEY_CHECK, checkOf(vault.secretKey));
  });
}

export async function requireAlone(engine: Engine): Promise<AsyncDisposable> {
  const alone = await engine.standAlone();
  if (!alone) throw new ExplainedError('Ronda is running; stop every server, worker and command first');
  return alone;
}

/** With another key nothing stored could be read, and new rows could not be read with the right one. */
function findKey(check: string | undefined, settings: Settings): string {
  if (check === undefined) return settings.secretKey ?? readOrCreateSecretKey(settings.dataDir);
  const key = givenKey(settings);
  if (key === undefined) throw new WrongKeyError('this database was made with a secret key, and there is none here');
  if (checkOf(key) !== check) throw new WrongKeyError();
  return key;
}

export interface Opening {
  /** A command that only looks must not upgrade an installation: it may still be running, and there is no way back. */
  mayUpgrade?: boolean;
}

/** Opens and migrates the databases. A wrong key, or a restore or rotation that has not ended, changes nothing. */
export async function openStore(
  settings: Settings,
  { mayUpgrade = true }: Opening = {},
): Promise<Store & { close(): Promise<void> }> {
  prepareDataDir(settings.dataDir);
  await using opened = new AsyncDisposableStack();
  let key = '';

  async function recheck(select: Select): Promise<void> {
    await requireFinished(select);
    if (key && ((await storedKeyCheck(select)) ?? checkOf(key)) !== checkOf(key))
      throw new ExplainedError('the secret key has been changed; start Ronda again with the new one');
  }

  const { db, corpus } = await openDatabases(settings, async (databases) => {
    const engine = await engineOf(databases, settings);
    opened.use(await engine.join(recheck));
    await recheck(selectIn(databases.db));
    const check = await storedKeyCheck(selectIn(databases.db));
    if (check === undefined) await refuseNamesakes(engine);
    key = findKey(check, settings);
    return !mayUpgrade && check && isOutdated(await versionOf(databases)) ? 'as found' : undefined;
  });
  opened.defer(async () => void (await Promise.all([db.close(), corpus.close()])));

  if ((await keepFirstInstallationValue(db, KEY_CHECK, checkOf(key))) !== checkOf(key)) throw new WrongKeyError();
  const vault = await loadVault(db, key);
  const kept = opened.move();
  return { db, corpus, vault, close: () => kept.disposeAsync() };
}
