// What features may reach outside. Each is off until the operator switches it on.
import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, nothing } from './fields.ts';
import { updateFeed } from './sources.ts';

export const connectionIds = ['webhooks', 'telegram-bot', 'websites', 'x', 'scans', 'single-sign-on'] as const;
export type ConnectionId = (typeof connectionIds)[number];

const connection = z.object({
  id: z.enum(connectionIds),
  enabled: z.boolean(),
  /** Null where organisations give the address. */
  url: z.string().nullable(),
  /** Null where none is needed. */
  hasKey: z.boolean().nullable(),
  isSetByEnvironment: z.boolean(),
});
export type Connection = z.infer<typeof connection>;

export const listConnections = endpoint({
  summary: 'The outward connections of alerts, patrols, scans and sign-in',
  method: 'GET',
  path: '/operator/connections',
  access: 'operator',
  input: nothing,
  output: z.object({ items: z.array(connection) }),
});

export const updateConnection = endpoint({
  summary: 'Switch a connection on or off, or set its address or key. Null restores the default',
  method: 'PATCH',
  path: '/operator/connections/{id}',
  access: 'operator',
  input: updateFeed.input.pick({ enabled: true, url: true, key: true }).extend({ id: z.enum(connectionIds) }),
  output: done,
});
