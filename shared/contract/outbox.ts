import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { id, listOf, paging, timestamp } from './fields.ts';

const outboxEntry = z.object({
  id: z.number(),
  kind: z.string(),
  recipient: z.string(),
  status: z.enum(['waiting', 'sent', 'refused']),
  lastError: z.string().nullable(),
  createdAt: timestamp,
});
export type OutboxEntry = z.infer<typeof outboxEntry>;

export const listOutbox = endpoint({
  summary: 'Outgoing mail, without its content',
  method: 'GET',
  path: '/operator/outbox',
  access: 'operator',
  input: z.object(paging),
  output: listOf(outboxEntry).extend({ canSendMail: z.boolean() }),
});

export const readMail = endpoint({
  summary: 'Read a waiting mail. Allowed only while no SMTP server is set, and logged',
  method: 'POST',
  path: '/operator/outbox/{id}/read',
  access: 'operator',
  input: z.object({ id }),
  output: z.object({ subject: z.string(), text: z.string() }),
});
