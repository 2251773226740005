// Finds an address in what is encrypted, and so cannot be searched: messages, mail channels, and the checker's subscribers.
import type { Context } from '#platform/context.ts';
import type { Vault } from '#platform/crypto/vault.ts';
import { sql } from '#platform/db/sql.ts';
import type { TableShape } from '#platform/db/whole/engine.ts';
import { pagesOf } from '#platform/db/whole/rows.ts';
import { loginHashOf } from '../intel/credential.ts';
import { tryToOpen } from '../rotation/rekeying.ts';
import type { Mention } from './mentions.ts';
import { redact } from './redact.ts';

/** A mail can carry an attachment. */
const MESSAGES_PER_STEP = 50;

/** A damaged value tells of no one, and must not stand in the way of every erasure. */
const openJson = (vault: Vault, sealed: Uint8Array): unknown => JSON.parse(String(tryToOpen(vault, sealed) ?? 'null'));

async function inMessages({ db, vault }: Context, table: TableShape, email: string): Promise<Mention[]> {
  const reading = {
    columns: [sql`organisation_id, content`],
    where: sql`content IS NOT NULL`,
    size: MESSAGES_PER_STEP,
  };
  const mentions: Mention[] = [];
  for await (const rows of pagesOf<{ content: Uint8Array }>(db, table, reading)) {
    for (const { content, ...row } of rows) {
      const was = openJson(vault, content);
      const is = redact(was, (each) => each === email);
      if (is !== was) mentions.push({ database: db, table, row, changes: { content: vault.seal(JSON.stringify(is)) } });
    }
  }
  return mentions;
}

async function inChannels({ db, vault }: Context, table: TableShape, email: string): Promise<Mention[]> {
  const rows = await db.select<{ id: number; organisation_id: number; sealed_address: Uint8Array }>(
    sql`SELECT id, organisation_id, sealed_address FROM channels WHERE type = 'mail'`,
  );
  const isTheirs = (sealed: Uint8Array): boolean => Object(openJson(vault, sealed)).address?.toLowerCase() === email;
  return rows.filter((row) => isTheirs(row.sealed_address)).map((row) => ({ database: db, table, row }));
}

async function inSubscribers({ db, vault }: Context, table: TableShape, email: string): Promise<Mention[]> {
  const rows = await db.select<{ address_digest: string; address: Uint8Array }>(
    sql`SELECT address_digest, address FROM checker_subscriptions WHERE login_hash = ${loginHashOf(vault, email)}`,
  );
  return rows
    .filter(({ address }) => tryToOpen(vault, address)?.toString() === email)
    .map((row) => ({ database: db, table, row }));
}

export async function findSealedMentions(context: Context, table: TableShape, email: string): Promise<Mention[]> {
  if (table.name === 'checker_subscriptions') return inSubscribers(context, table, email);
  if (table.name === 'channels') return inChannels(context, table, email);
  return ['outbox', 'deliveries'].includes(table.name) ? inMessages(context, table, email) : [];
}
