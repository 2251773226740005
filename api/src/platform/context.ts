import { type Counters, countersIn, countersInMemory } from './cluster/counters.ts';
import { Leases } from './cluster/leases.ts';
import type { Settings } from './config/settings.ts';
import type { Vault } from './crypto/vault.ts';
import { Database } from './db/database.ts';
import type { Databases } from './db/open.ts';
import { JobQueue } from './jobs/job-queue.ts';
import { createLogger, type Logger } from './log.ts';
import { Outbox } from './mail/outbox.ts';
import { HttpClient } from './net/http-client.ts';
import { OpenSearch } from './net/opensearch.ts';
import { createResolver, type Resolver } from './net/resolver.ts';
import { type Opening, openStore } from './store.ts';

/** Everything that a request, a job or a command works with. */
export interface Context extends Databases, AsyncDisposable {
  settings: Settings;
  log: Logger;
  vault: Vault;
  resolver: Resolver;
  http: HttpClient;
  /** Only with OPENSEARCH_URL. */
  openSearch: OpenSearch | undefined;
  outbox: Outbox;
  queue: JobQueue;
  counters: Counters;
  leases: Leases;
}

/** Opens and migrates the databases. */
export async function openContext(
  settings: Settings,
  log: Logger = createLogger(settings.logLevel),
  opening: Opening = {},
): Promise<Context> {
  const { db, corpus, vault, close } = await openStore(settings, opening);
  // Connections of their own, so that a request's rollback does not take back what was counted against it.
  const apart = settings.databaseUrl ? new Database(db.dialect) : undefined;
  const resolver = createResolver(settings);
  const { openSearchUrl, offline } = settings;
  const openSearch = openSearchUrl ? new OpenSearch(openSearchUrl, resolver, offline) : undefined;
  return {
    settings,
    log,
    db,
    corpus,
    vault,
    resolver,
    http: new HttpClient(settings, resolver),
    openSearch,
    outbox: new Outbox({ db, vault, log, settings, resolver }),
    queue: new JobQueue(db, log),
    counters: apart ? countersIn(apart, vault) : countersInMemory(),
    leases: new Leases(apart ?? db, vault),
    async [Symbol.asyncDispose]() {
      await Promise.all([apart?.close(), openSearch?.close()]);
      await close();
    },
  };
}
