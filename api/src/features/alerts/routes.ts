import { recordActivity } from '#core/audit/activity.ts';
import { queueDueDigests } from '#core/delivery/announce.ts';
import { type Delivery, deliveries, queueDelivery } from '#core/delivery/deliveries.ts';
import { NOTHING } from '#core/delivery/notice.ts';
import { sendDeliveries, sendToChannels } from '#core/delivery/send.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { newestFirst } from '#core/paging.ts';
import { notFound } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { mails } from '#platform/mail/outbox.ts';
import { MINUTE, SECOND } from '#platform/time.ts';
import { listDeliveries, retryDelivery, testChannel } from '#shared/contract/alerts.ts';
import { requireOwnMailbox } from './address.ts';
import { channelRoutes, recipientAt } from './channel-routes.ts';
import { type LogEntry, presentDeliveries } from './delivery-log.ts';

const sendsByHand = rateLimit('alerts.sends-by-hand', 30, 10 * MINUTE);

const sendAlertsJob: JobKind<Context> = {
  name: 'send alerts',
  every: 3 * SECOND,
  run: (context) => sendToChannels(context),
};
const digestJob: JobKind<Context> = {
  name: 'queue digests',
  every: 20 * SECOND,
  run: (context) => queueDueDigests(context),
};

async function sendNow(context: Context, { id, organisationId, mailId }: Delivery): Promise<LogEntry> {
  const { db, outbox } = context;
  const now = { evenIfPostponed: true };
  await (mailId ? outbox.flush(now, { id: mailId }) : sendDeliveries(context, { organisationId, id }, now));
  const [entry] = await presentDeliveries(db, await deliveries(db).findAll({ where: { organisationId, id } }));
  return entry as LogEntry;
}

export const alertsFeature: Feature = {
  jobs: [sendAlertsJob, digestJob],
  routes: [
    ...channelRoutes,

    route(testChannel, async ({ context, input, member }) => {
      const { organisation } = member;
      await sendsByHand.spend(context, String(organisation.id));
      const delivery = await withInbox(context.db, organisation.id, async (inbox) => {
        const recipient = await recipientAt(context, inbox, input.id);
        if (recipient.channel.type === 'mail') await requireOwnMailbox(context.db, organisation.id, recipient.address);
        await recordActivity(context.db, member, 'channelTested', { name: recipient.name || recipient.address });
        return queueDelivery(context, recipient, { purpose: 'test', organisation, fresh: NOTHING, earlier: NOTHING });
      });
      return sendNow(context, delivery);
    }),

    route(listDeliveries, async ({ context: { db }, input, member: { organisationId } }) => {
      const page = await newestFirst(deliveries(db), { organisationId }, input);
      return { ...page, items: await presentDeliveries(db, page.items) };
    }),

    route(retryDelivery, async ({ context, input: { id }, member }) => {
      const [{ db }, { organisationId }] = [context, member];
      const delivery = await deliveries(db).findOne({ where: { organisationId, id }, rejectOnEmpty: notFound() });
      if (delivery.channelType === 'mail') await requireOwnMailbox(db, organisationId, delivery.recipient);
      await sendsByHand.spend(context, String(organisationId));
      const [revived, status] = [{ status: 'waiting' }, 'refused'] as const;
      if (delivery.mailId) await mails(db).update(revived, { where: { id: delivery.mailId, status } });
      else await deliveries(db).update(revived, { where: { organisationId, id, status } });
      await recordActivity(db, member, 'deliveryRetried', { name: delivery.recipient });
      return sendNow(context, delivery);
    }),
  ],
};
