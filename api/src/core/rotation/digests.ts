import type { Databases } from '#platform/db/open.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { named, pagesOf, updateRow } from '#platform/db/whole/rows.ts';
import { loginHashOf } from '../intel/credential.ts';
import { type Rekeying, tryToOpen } from './rekeying.ts';

const ROWS_PER_STEP = 2000;

interface LastingColumn {
  database: keyof Databases;
  name: string;
  key: string[];
  column: string;
  where?: Sql;
}

const byAddress = { key: ['address_digest'], column: 'address_digest' };

/** Every place that holds what `Vault.lasting` made. */
const lastingColumns: LastingColumn[] = [
  { database: 'db', name: 'checker_opt_outs', ...byAddress },
  { database: 'db', name: 'checker_subscriptions', ...byAddress },
  { database: 'corpus', name: 'erased_addresses', ...byAddress },
  { database: 'db', name: 'quota_receipts', key: ['id'], column: 'fingerprint' },
  { database: 'db', name: 'one_time_secrets', key: ['id'], column: 'hash', where: sql`purpose = 'recovery-code'` },
  {
    database: 'db',
    name: 'sightings',
    key: ['id'],
    column: 'variant',
    // A password's is a number until it is first wrapped. A credential's other variants are plain digests.
    where: sql`(LENGTH(variant) < 32 OR variant LIKE 'k%')
      AND EXISTS (SELECT 1 FROM findings WHERE findings.id = finding_id AND kind = 'leaked-credential')`,
  },
];

async function wrapColumn(rekeying: Rekeying, table: LastingColumn): Promise<void> {
  const { column, where } = table;
  const database = rekeying[table.database];
  const reading = { columns: [sql`${named(column)} AS digest`], where, size: ROWS_PER_STEP };
  for await (const rows of pagesOf<{ digest: string }>(database, table, reading)) {
    await database.transaction(async () => {
      for (const row of rows) {
        const wrapped = rekeying.to.wrap(row.digest);
        if (wrapped !== row.digest) await updateRow(database, table, row, { [column]: wrapped });
      }
    });
  }
}

async function rehashSubscribers({ db, to }: Rekeying): Promise<void> {
  const table = { name: 'checker_subscriptions', ...byAddress };
  for await (const rows of pagesOf<{ address: Uint8Array }>(db, table, {
    columns: [sql`address`],
    size: ROWS_PER_STEP,
  })) {
    await db.transaction(async () => {
      for (const row of rows) {
        const email = tryToOpen(to, row.address)?.toString();
        if (email) await updateRow(db, table, row, { login_hash: loginHashOf(to, email) });
      }
    });
  }
}

/** After the values have been sealed again. */
export async function rekeyDigests(rekeying: Rekeying): Promise<void> {
  for (const table of lastingColumns) await wrapColumn(rekeying, table);
  await rehashSubscribers(rekeying);
  // What the old key signed is worth nothing now, so people sign in again and owners are asked again.
  await rekeying.db.execute(sql`DELETE FROM sessions`);
  await rekeying.db.execute(sql`UPDATE owner_consents SET state = 'queued' WHERE state = 'pending'`);
}
