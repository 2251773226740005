import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Vault } from '../crypto/vault.ts';
import type { Database } from '../db/database.ts';
import { sql } from '../db/sql.ts';
import { SECOND } from '../time.ts';

interface Count {
  total: number;
  /** Milliseconds until it starts again from nothing. */
  remainsFor: number;
}

/** Counts that each last for a period from their first event. */
export interface Counters {
  add(key: string, period: number): Promise<Count>;
  takeBack(key: string): Promise<void>;
}

export function countersInMemory(): Counters {
  const limiter = new RateLimiterMemory({ points: 1, duration: 1 });
  return {
    async add(key, period) {
      const { consumedPoints, msBeforeNext } = await limiter.penalty(key, 1, { customDuration: period / SECOND });
      return { total: consumedPoints, remainsFor: msBeforeNext };
    },
    async takeBack(key) {
      if ((await limiter.get(key))?.consumedPoints) await limiter.reward(key);
    },
  };
}

/** A key may be a client's or a person's address, so only its keyed hash is stored. */
export function countersIn(db: Database, vault: Vault): Counters {
  const nameOf = (key: string): string => vault.blindDigest('rate limit', key);
  return {
    add: (key, period) =>
      db.transaction(async () => {
        const name = nameOf(key);
        // This locks the row, so that those who count at the same moment each get their own total.
        await db.addToCounters('rate_limits', ['name'], 'total', [[name, 1]]);
        const [row] = await db.select<{ total: number; expiresAt: number }>(
          sql`SELECT total, expires_at AS expiresAt FROM rate_limits WHERE name = ${name}`,
        );
        const now = Date.now();
        if (row && row.expiresAt > now) return { total: row.total, remainsFor: row.expiresAt - now };
        await db.execute(sql`UPDATE rate_limits SET total = 1, expires_at = ${now + period} WHERE name = ${name}`);
        return { total: 1, remainsFor: period };
      }),
    async takeBack(key) {
      await db.execute(sql`UPDATE rate_limits SET total = total - 1 WHERE name = ${nameOf(key)} AND total > 0`);
    },
  };
}
