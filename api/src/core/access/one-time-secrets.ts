import { digest, randomToken } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION, column, type Row, table } from '#platform/db/table.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { refuse } from '../refusal.ts';
import { type User, users } from './users.ts';

const links = {
  invitation: { path: '/getting-start#invitation=', lifetime: 7 * DAY },
  'password-reset': { path: '/reset-password#token=', lifetime: HOUR },
  'two-factor-reset': { path: '/verify-forgot-totp#token=', lifetime: HOUR },
};
export type LinkPurpose = keyof typeof links;

interface SecretFields {
  id: number;
  userId: number;
  purpose: LinkPurpose | 'recovery-code';
  hash: string;
  /** Milliseconds since 1970. */
  expiresAt: number | null;
}

/** Links and recovery codes. Only a hash is stored, and using one deletes it. */
export const oneTimeSecrets = table<Row<SecretFields>>('one_time_secrets', {
  id: column.id(),
  userId: column.number(),
  purpose: column.text(),
  hash: column.text(),
  expiresAt: column.number(),
});

/** Returns the link's path. An earlier link for the same purpose stops working. */
export async function issueLink(db: Database, userId: number, purpose: LinkPurpose): Promise<string> {
  const token = randomToken();
  await oneTimeSecrets(db).destroy({ where: { userId, purpose } });
  await oneTimeSecrets(db).create({
    userId,
    purpose,
    hash: digest(token),
    expiresAt: Date.now() + links[purpose].lifetime,
  });
  return links[purpose].path + token;
}

export async function userOfLink(db: Database, purpose: LinkPurpose, token: string): Promise<User> {
  const link = await oneTimeSecrets(db).findOne({ where: { purpose, hash: digest(token) } });
  if (!link?.expiresAt || link.expiresAt < Date.now()) throw refuse(403, 'link_invalid');
  return users(db).findOne({ where: { id: link.userId, organisationId: ANY_ORGANISATION }, rejectOnEmpty: true });
}

/** Inside the transaction that acts on the link, so that of two requests one wins, and a failure keeps it. */
export async function spendLink(db: Database, purpose: LinkPurpose, token: string): Promise<User> {
  const { id, organisationId } = await userOfLink(db, purpose, token);
  // The user's row first, in the order that deactivating them takes, so that the two cannot deadlock.
  const user = await users(db).findOne({ where: { id, organisationId }, lock: true });
  if (!user || !(await oneTimeSecrets(db).destroy({ where: { purpose, hash: digest(token) } })))
    throw refuse(403, 'link_invalid');
  return user;
}

export async function cancelLinks(db: Database, userId: number): Promise<void> {
  await oneTimeSecrets(db).destroy({ where: { userId, purpose: Object.keys(links) } });
}
