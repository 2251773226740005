import { loginHashOf } from '#core/intel/credential.ts';
import { lastCredentialId } from '#core/intel/credential-writer.ts';
import type { Context } from '#platform/context.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Preferences } from '#shared/contract/checker.ts';

interface SubscriptionFields {
  addressDigest: string;
  /** Encrypted. */
  address: Buffer;
  loginHash: number;
  locale: Locale;
  /** The last credential that was looked at for this address. */
  position: number;
  createdAt: Date;
}
export type Subscription = Row<SubscriptionFields>;

const digestKey = (): { type: ReturnType<typeof column.text>; primaryKey: true } => ({
  type: column.text(),
  primaryKey: true,
});

export const subscriptions = table<Subscription>('checker_subscriptions', {
  addressDigest: digestKey(),
  address: column.bytes(),
  loginHash: column.number(),
  locale: column.text(),
  position: column.number(),
  createdAt: column.createdAt(),
});

/** Holds no address, only what recognises one. */
const optOuts = table<Row<{ addressDigest: string; createdAt: Date }>>('checker_opt_outs', {
  addressDigest: digestKey(),
  createdAt: column.createdAt(),
});

const keyOf = ({ vault }: Context, email: string): { addressDigest: string } => ({
  addressDigest: vault.lastingDigest('checker', email),
});

export async function loadPreferences(context: Context, email: string): Promise<Preferences> {
  const where = keyOf(context, email);
  return {
    isSubscribed: (await subscriptions(context.db).count({ where })) > 0,
    isOptedOut: (await optOuts(context.db).count({ where })) > 0,
  };
}

export async function savePreferences(
  context: Context,
  email: string,
  locale: Locale,
  { isSubscribed, isOptedOut }: Partial<Preferences>,
): Promise<void> {
  const { db, corpus, vault } = context;
  const where = keyOf(context, email);
  if (isOptedOut) await optOuts(db).bulkCreate([where], { ignoreDuplicates: true });
  if (isOptedOut === false) await optOuts(db).destroy({ where });
  if (isSubscribed === false) await subscriptions(db).destroy({ where });
  if (isSubscribed) {
    const address = { address: vault.seal(email), loginHash: loginHashOf(vault, email) };
    await subscriptions(db).bulkCreate([{ ...where, ...address, locale, position: await lastCredentialId(corpus) }], {
      ignoreDuplicates: true,
    });
  }
}
