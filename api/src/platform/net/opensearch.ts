import { isIP, type LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@opensearch-project/opensearch';
import { ExplainedError, messageOf } from '../errors.ts';
import { MINUTE, SECOND } from '../time.ts';
import { pinnedLookup, reachableAddresses } from './destination.ts';
import type { Resolver } from './resolver.ts';

/** OpenSearch's answer when it is short of memory, of threads or of disk. */
export const TOO_BUSY = 429;
/** Two minutes in all. */
const PAUSES = [0.25, 0.5, 1, 2, 4, 8, 15, 30, 30, 30].map((seconds) => seconds * SECOND);

/** Unlike the client's own errors, it holds nothing of the request, and so may be logged. */
export class OpenSearchError extends ExplainedError {
  /** Undefined when there was no answer. */
  readonly status: number | undefined;

  constructor(cause: string, status?: number) {
    super(`OpenSearch ${status ? `answered ${status}` : 'did not answer'}: ${cause}`);
    this.status = status;
  }
}

interface Waits {
  patience?: number;
  pauses?: number[];
}

/** The operator chose this server, so it may be on a private network; offline mode still applies. */
export class OpenSearch {
  /** How long a search waits before the database answers it. */
  readonly patience: number;
  readonly #pauses: number[];
  readonly #url: URL;
  readonly #addresses: () => Promise<string[]>;
  #client: Promise<Client> | undefined;

  constructor(
    url: string,
    resolver: Resolver,
    offline: boolean,
    { patience = 5 * SECOND, pauses = PAUSES }: Waits = {},
  ) {
    this.patience = patience;
    this.#pauses = pauses;
    this.#url = new URL(url);
    this.#addresses = () => reachableAddresses(this.#url.hostname, resolver, offline);
  }

  /** Resolves to the answer's body. */
  async ask<Body>(request: (client: Client) => Promise<{ body: Body }>): Promise<Body> {
    try {
      // A socket looks up only names, so an address is checked here.
      if (isIP(this.#url.hostname.replace(/^\[|\]$/g, ''))) await this.#addresses();
      this.#client ??= this.#connect();
      return (await request(await this.#client)).body;
    } catch (error) {
      const { statusCode, body } = Object(error) as { statusCode?: number; body?: { error?: { type?: string } } };
      throw new OpenSearchError(statusCode ? (body?.error?.type ?? 'no reason') : messageOf(error), statusCode);
    }
  }

  /** Repeats the work, after longer and longer pauses, while OpenSearch is too busy for it. Not for a search. */
  async patiently<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    for (const pause of this.#pauses) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof OpenSearchError && error.status === TOO_BUSY)) throw error;
      }
      await sleep(pause, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
    return await work();
  }

  async close(): Promise<void> {
    // Closing a client twice never ends.
    const client = this.#client;
    this.#client = undefined;
    await (await client)?.close();
  }

  async #connect(): Promise<Client> {
    const { Client } = await import('@opensearch-project/opensearch');
    const { origin, pathname, username, password } = this.#url;
    const lookup: LookupFunction = (name, options, callback) =>
      this.#addresses().then(
        (addresses) => pinnedLookup(addresses)(name, options, callback),
        (error) => callback(error, []),
      );
    return new Client({
      node: origin + pathname,
      auth: username ? { username: decodeURIComponent(username), password: decodeURIComponent(password) } : undefined,
      agent: { keepAlive: true, lookup, autoSelectFamily: true } as object,
      maxRetries: 0,
      requestTimeout: 2 * MINUTE,
    });
  }
}
