import { randomToken } from '../crypto/tokens.ts';
import type { Vault } from '../crypto/vault.ts';
import type { Database } from '../db/database.ts';
import { sql } from '../db/sql.ts';
import { ExplainedError } from '../errors.ts';
import { SECOND } from '../time.ts';

/** How long a dead process keeps others out. A live one renews its leases. */
const LIFETIME = 30 * SECOND;

export interface Lease extends AsyncDisposable {
  /** Aborts when another process has taken over, after a pause longer than the lease. */
  signal: AbortSignal;
}

/** The sole right to some work, among all the processes of an installation. */
export class Leases {
  readonly #db: Database;
  readonly #vault: Vault;

  constructor(db: Database, vault: Vault) {
    this.#db = db;
    this.#vault = vault;
  }

  /** Undefined while someone else holds it. `what` may hold a secret, so only its keyed hash is stored. */
  async take(what: unknown): Promise<Lease | undefined> {
    const db = this.#db;
    const [name, holder] = [this.#vault.blindDigest('lease', JSON.stringify(what)), randomToken(18)];
    const isTaken = await db.transaction(async () => {
      // Adding nothing makes the row and locks it in one step. An ignored insert and an update could deadlock.
      await db.addToCounters('leases', ['name'], 'expires_at', [[name, 0]]);
      return db.execute(sql`
        UPDATE leases SET holder = ${holder}, expires_at = ${Date.now() + LIFETIME}
        WHERE name = ${name} AND expires_at < ${Date.now()}`);
    });
    if (!isTaken) return undefined;

    const isOurs = sql`name = ${name} AND holder = ${holder}`;
    const lost = new AbortController();
    async function renew(): Promise<void> {
      if (!(await db.execute(sql`UPDATE leases SET expires_at = ${Date.now() + LIFETIME} WHERE ${isOurs}`)))
        lost.abort(new ExplainedError('another process has taken this work over'));
    }
    // If the database is away, the next renewal tries again, and a lease that is not given up runs out by itself.
    const renewal = setInterval(() => renew().catch(() => {}), LIFETIME / 6).unref();
    return {
      signal: lost.signal,
      async [Symbol.asyncDispose]() {
        clearInterval(renewal);
        await db.execute(sql`DELETE FROM leases WHERE ${isOurs}`).catch(() => {});
      },
    };
  }
}
