import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Counters, countersIn, countersInMemory } from './cluster/counters.ts';
import { Leases } from './cluster/leases.ts';
import type { Settings } from './config/settings.ts';
import { readOrCreateSecretKey } from './crypto/secret-key.ts';
import { Vault } from './crypto/vault.ts';
import { Database } from './db/database.ts';
import { keepFirstInstallationValue, readInstallationValue } from './db/installation.ts';
import { type Databases, openDatabases } from './db/open.ts';
import { ExplainedError, messageOf } from './errors.ts';
import { JobQueue } from './jobs/job-queue.ts';
import { createLogger, type Logger } from './log.ts';
import { Outbox } from './mail/outbox.ts';
import { HttpClient } from './net/http-client.ts';
import { createResolver, type Resolver } from './net/resolver.ts';

/** Everything that a request, a job or a command works with. */
export interface Context extends Databases, AsyncDisposable {
  settings: Settings;
  log: Logger;
  vault: Vault;
  resolver: Resolver;
  http: HttpClient;
  outbox: Outbox;
  queue: JobQueue;
  counters: Counters;
  leases: Leases;
}

function prepareDataDir(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new ExplainedError(`cannot use the data folder; check RONDA_DATA_DIR (${messageOf(error)})`);
  }
}

const KEY_CHECK = 'key check';

/** With another key nothing stored could be read, and new rows could not be read with the right one. */
async function openVault(db: Database, { secretKey, dataDir }: Settings): Promise<Vault> {
  const hasKey = secretKey !== undefined || existsSync(path.join(dataDir, 'secret.key'));
  if (!hasKey && (await readInstallationValue(db, KEY_CHECK)) !== undefined)
    throw new ExplainedError(
      `this database was made with a secret key, and there is none here; set RONDA_SECRET_KEY to it, or put its secret.key in ${dataDir}`,
    );
  const vault = new Vault(secretKey ?? readOrCreateSecretKey(dataDir));
  const keyCheck = vault.keyFor(KEY_CHECK);
  if ((await keepFirstInstallationValue(db, KEY_CHECK, keyCheck)) !== keyCheck)
    throw new ExplainedError('this database was made with another secret key; restore RONDA_SECRET_KEY or secret.key');
  return vault;
}

/** Opens and migrates the databases. */
export async function openContext(settings: Settings, log: Logger = createLogger(settings.logLevel)): Promise<Context> {
  prepareDataDir(settings.dataDir);
  const { db, corpus } = await openDatabases(settings);
  // Connections of their own, so that a request's rollback does not take back what was counted against it.
  const apart = settings.databaseUrl ? new Database(db.dialect) : undefined;
  const close = async (): Promise<void> => void (await Promise.all([db.close(), corpus.close(), apart?.close()]));
  const vault = await openVault(db, settings).catch((error) => close().then(() => Promise.reject(error)));

  const resolver = createResolver(settings);
  return {
    settings,
    log,
    db,
    corpus,
    vault,
    resolver,
    http: new HttpClient(settings, resolver),
    outbox: new Outbox({ db, vault, log, settings, resolver }),
    queue: new JobQueue(db, log),
    counters: apart ? countersIn(apart, vault) : countersInMemory(),
    leases: new Leases(apart ?? db, vault),
    [Symbol.asyncDispose]: close,
  };
}
