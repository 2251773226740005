// Holds no address, only what recognises one. It is in the corpus, so that an import reads it in its own transaction.
import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';

export type IsErased = (email: string) => boolean;

const digestOf = ({ vault }: Context, email: string): string => vault.lastingDigest('erased', email);

export async function rememberErased(context: Context, email: string): Promise<void> {
  const row = [digestOf(context, email), Date.now()];
  await context.corpus.insertNew('erased_addresses', ['address_digest', 'erased_at'], [row]);
}

/** Resolves to whether it had been erased. */
export async function allowAgain(context: Context, email: string): Promise<boolean> {
  const statement = sql`DELETE FROM erased_addresses WHERE address_digest = ${digestOf(context, email)}`;
  return (await context.corpus.execute(statement)) > 0;
}

export async function erasedAt(context: Context, email: string): Promise<Date | null> {
  const statement = sql`SELECT erased_at FROM erased_addresses WHERE address_digest = ${digestOf(context, email)}`;
  const time = await context.corpus.selectNumber(statement);
  return time ? new Date(time) : null;
}

/** Undefined while no one has been erased, so that an import then pays nothing. */
export async function loadErased(context: Context): Promise<IsErased | undefined> {
  const rows = await context.corpus.select<{ digest: string }>(
    sql`SELECT address_digest AS digest FROM erased_addresses`,
  );
  const digests = new Set(rows.map(({ digest }) => digest));
  return digests.size > 0 ? (email) => digests.has(digestOf(context, email)) : undefined;
}
