import { randomUUID } from 'node:crypto';
import type { Context } from '#platform/context.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import { type SendingFields, sendingColumns } from '#platform/sending.ts';
import type { ChannelType, DeliveryPurpose } from '#shared/catalog/channels.ts';
import { findings } from '../findings/findings.ts';
import { type PresentedFinding, withFreeSources } from '../findings/present.ts';
import type { Recipient } from './channels.ts';
import { slackBody, teamsBody, telegramBody } from './chat-bodies.ts';
import type { Notice } from './notice.ts';
import { noticeMessage } from './notice-message.ts';
import { webhookBody } from './webhook-body.ts';

interface DeliveryFields extends SendingFields {
  organisationId: number;
  channelId: number;
  channelType: ChannelType;
  /** An email address, or the channel's name. */
  recipient: string;
  purpose: DeliveryPurpose;
  findingCount: number;
  /** A mail is sent from the outbox, which then has its content and its status. */
  mailId: number | null;
}
export type Delivery = Row<DeliveryFields, 'attempts' | 'content' | 'status'>;

/** Every message about findings: the delivery log, and the queue of those that are not mail. */
export const deliveries = organisationTable<Delivery>('deliveries', {
  ...sendingColumns(),
  channelId: column.number(),
  channelType: column.text(),
  recipient: column.text(),
  purpose: column.text(),
  findingCount: column.number(),
  mailId: column.number(),
});

const chatBodies = { telegram: telegramBody, slack: slackBody, teams: teamsBody };

async function passableIn(context: Context, { organisation, fresh, earlier }: Notice): Promise<PresentedFinding[]> {
  const where = { organisationId: organisation.id, id: [...fresh.named, ...earlier.named].map(({ id }) => id) };
  return withFreeSources(context, organisation.id, await findings(context.db).findAll({ where }));
}

/** Only in the transaction that moves the channel's place, so that a notice is recorded exactly once. */
export async function queueDelivery(
  context: Context,
  { channel, name, address, locale }: Recipient,
  notice: Notice,
): Promise<Delivery> {
  const { db, vault, outbox, settings } = context;
  const { id: channelId, organisationId, type } = channel;
  const message = noticeMessage(notice, locale, type === 'member');
  const entry = {
    ...{ organisationId, channelId, channelType: type, purpose: notice.purpose },
    findingCount: notice.fresh.count + notice.earlier.count,
    nextAttemptAt: new Date(),
  };
  if (type === 'member' || type === 'mail') {
    const { id: mailId, messageId } = await outbox.queue(
      { organisationId, kind: 'findings', recipient: address },
      message,
    );
    return deliveries(db).create({ ...entry, recipient: address, mailId, messageId });
  }
  const link = settings.publicUrl + message.action.path;
  const body =
    type === 'webhook'
      ? webhookBody(notice, locale, link, await passableIn(context, notice))
      : chatBodies[type](message, link);
  const content = vault.seal(JSON.stringify(body));
  return deliveries(db).create({
    ...entry,
    recipient: name,
    messageId: `msg_${randomUUID()}`,
    content,
    status: 'waiting',
  });
}
