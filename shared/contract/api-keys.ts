import * as z from 'zod';
import { keyRates, keyScopes } from '../catalog/api-keys.ts';
import { endpoint } from './endpoint.ts';
import { currentPassword, id, listOf, paging, requiredText, timestamp } from './fields.ts';

const MAX_KEY_DAYS = 1095;

const apiKey = z.object({
  id: z.number(),
  name: z.string(),
  /** The secret's last four characters. */
  ending: z.string(),
  state: z.enum(['active', 'expired', 'revoked']),
  /** The member whom it acts for. */
  holder: z.string(),
  scopes: z.array(z.enum(keyScopes)),
  /** Scopes that do nothing now, because the holder lacks the permission or is deactivated. */
  idleScopes: z.array(z.enum(keyScopes)),
  requestsPerMinute: z.number(),
  expiresAt: timestamp.nullable(),
  lastUsedAt: timestamp.nullable(),
  lastUsedFrom: z.string().nullable(),
  createdAt: timestamp,
});
export type ApiKey = z.infer<typeof apiKey>;

export const listApiKeys = endpoint({
  summary: "The organisation's API keys, newest first",
  method: 'GET',
  path: '/api-keys',
  access: 'keys.manage',
  input: z.object(paging),
  output: listOf(apiKey),
});

export const createApiKey = endpoint({
  summary: 'Make a key that acts for the caller. Its secret is in this answer only',
  method: 'POST',
  path: '/api-keys',
  access: 'keys.manage',
  input: z.object({
    name: requiredText(100),
    scopes: z.array(z.enum(keyScopes)).min(1, 'validation.atLeastOne').max(keyScopes.length),
    /** Null never expires. */
    expiresInDays: z.number().int().min(1).max(MAX_KEY_DAYS).nullable().default(90),
    requestsPerMinute: z.literal(keyRates).default(60),
    currentPassword,
  }),
  output: apiKey.extend({ secret: z.string() }),
});

export const revokeApiKey = endpoint({
  summary: 'Revoke a key, at once and for good',
  method: 'DELETE',
  path: '/api-keys/{id}',
  access: 'keys.manage',
  input: z.object({ id }),
  output: apiKey,
});
