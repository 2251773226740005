import { mkdirSync } from 'node:fs';
import type { Settings } from './config/settings.ts';
import { readOrCreateSecretKey } from './crypto/secret-key.ts';
import { Vault } from './crypto/vault.ts';
import { keepFirstInstallationValue } from './db/installation.ts';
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
}

function prepareDataDir(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new ExplainedError(`cannot use the data folder; check RONDA_DATA_DIR (${messageOf(error)})`);
  }
}

/** Opens and migrates the databases. */
export async function openContext(settings: Settings, log: Logger = createLogger(settings.logLevel)): Promise<Context> {
  prepareDataDir(settings.dataDir);
  const vault = new Vault(settings.secretKey ?? readOrCreateSecretKey(settings.dataDir));
  const { db, corpus } = await openDatabases(settings);
  const close = async (): Promise<void> => void (await Promise.all([db.close(), corpus.close()]));

  // With another key nothing stored could be read, and new rows could not be read with the right one.
  const keyCheck = vault.keyFor('key check');
  if ((await keepFirstInstallationValue(db, 'key check', keyCheck)) !== keyCheck) {
    await close();
    throw new ExplainedError('this database was made with another secret key; restore RONDA_SECRET_KEY or secret.key');
  }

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
    [Symbol.asyncDispose]: close,
  };
}
