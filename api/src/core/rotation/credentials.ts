import { chunksOf, join, raw, type SqlValue, sql } from '#platform/db/sql.ts';
import { pagesOf } from '#platform/db/whole/rows.ts';
import { credentialFingerprintOf, loginHashOf, secretHashOf } from '../intel/credential.ts';
import { openOld, type Rekeying, tryToOpen } from './rekeying.ts';

const ROWS_PER_TRANSACTION = 20_000;
const ROWS_PER_STATEMENT = 50;
const KEYED = ['secret', 'login_hash', 'secret_hash', 'fingerprint'] as const;

interface Stored {
  id: number;
  login: string;
  secret: Uint8Array;
  url: string | null;
  record: string | null;
}
type Rekeyed = Record<'id' | (typeof KEYED)[number], SqlValue>;

function rekeyed(rekeying: Rekeying, { id, login, secret, url, record }: Stored): Rekeyed[] {
  const { to } = rekeying;
  const password = openOld(rekeying, secret, 'credentials.secret')?.toString();
  if (password === undefined) return [];
  const fingerprint = credentialFingerprintOf(to, login, password, url, record ?? undefined);
  const [login_hash, secret_hash] = [loginHashOf(to, login), secretHashOf(to, password)];
  return [{ id, secret: to.seal(password), login_hash, secret_hash, fingerprint }];
}

/** Ids stay, so no watch reads a credential again. */
export async function rekeyCredentials(rekeying: Rekeying, onProgress: (count: number) => void): Promise<void> {
  const { corpus, to } = rekeying;
  const columns = [sql`login, secret, url, (SELECT fingerprint FROM records WHERE records.id = record_id) AS record`];
  const table = { name: 'credentials', key: ['id'] };
  let count = 0;
  for await (const rows of pagesOf<Stored>(corpus, table, { columns, size: ROWS_PER_TRANSACTION })) {
    count += rows.length;
    // They are done in order, so the last of a page speaks for it.
    if (tryToOpen(to, (rows.at(-1) as Stored).secret)) continue;
    await corpus.transaction(async () => {
      for (const some of chunksOf(rows, ROWS_PER_STATEMENT)) {
        const changed = some.flatMap((row) => rekeyed(rekeying, row));
        if (changed.length === 0) continue;
        const settings = KEYED.map((column) => {
          const cases = changed.map((row) => sql`WHEN ${row.id} THEN ${row[column]}`);
          return sql`${raw(column)} = CASE id ${join(cases, ' ')} END`;
        });
        const ids = changed.map(({ id }) => id);
        await corpus.execute(sql`UPDATE credentials SET ${join(settings, ', ')} WHERE id IN (${ids})`);
      }
    });
    onProgress(count);
  }
}
