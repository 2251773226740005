import { digest, randomToken } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { findRow } from '#platform/db/direct.ts';
import { ANY_ORGANISATION, column, organisationTable, type Row } from '#platform/db/table.ts';
import { MINUTE } from '#platform/time.ts';
import type { KeyRate, KeyScope } from '#shared/catalog/api-keys.ts';

/** Tells a key from a session's token, and lets a secret scanner find one. */
export const KEY_PREFIX = 'ronda_key_';

interface ApiKeyFields {
  id: number;
  organisationId: number;
  /** Whom it acts for. It can do no more than they can now. */
  userId: number;
  name: string;
  secretDigest: string;
  /** Its last characters, by which a person tells which key a program has. */
  ending: string;
  scopes: KeyScope[];
  requestsPerMinute: KeyRate;
  expiresAt: Date | null;
  revokedAt: Date | null;
  lastUsedAt: Date | null;
  lastUsedFrom: string | null;
  createdAt: Date;
}
export type ApiKey = Row<ApiKeyFields>;

export const apiKeys = organisationTable<ApiKey>('api_keys', {
  id: column.id(),
  userId: column.number(),
  name: column.text(),
  secretDigest: column.text(),
  ending: column.text(),
  scopes: column.json(),
  requestsPerMinute: column.number(),
  expiresAt: column.time(),
  revokedAt: column.time(),
  lastUsedAt: column.time(),
  lastUsedFrom: column.text(),
  createdAt: column.createdAt(),
});

type NewKey = Pick<ApiKeyFields, 'organisationId' | 'userId' | 'name' | 'scopes' | 'requestsPerMinute' | 'expiresAt'>;

/** The secret is not stored, so this is the only time that it is known. */
export async function issueKey(db: Database, fields: NewKey): Promise<{ key: ApiKey; secret: string }> {
  const secret = KEY_PREFIX + randomToken();
  return {
    key: await apiKeys(db).create({ ...fields, secretDigest: digest(secret), ending: secret.slice(-4) }),
    secret,
  };
}

export function stateOf({ revokedAt, expiresAt }: ApiKey): 'active' | 'expired' | 'revoked' {
  if (revokedAt) return 'revoked';
  return expiresAt && expiresAt <= new Date() ? 'expired' : 'active';
}

export async function findActiveKey(db: Database, secret: string): Promise<ApiKey | undefined> {
  const key = await findRow(db, apiKeys, { secretDigest: digest(secret), organisationId: ANY_ORGANISATION });
  return key && stateOf(key) === 'active' ? key : undefined;
}

/** To the minute, so that a busy key's reads do not each become a write. */
export async function noteUse(key: ApiKey, ip: string | undefined): Promise<void> {
  if (Date.now() - (key.lastUsedAt?.getTime() ?? 0) < MINUTE) return;
  await key.update({ lastUsedAt: new Date(), lastUsedFrom: ip?.slice(0, 64) ?? null });
}
