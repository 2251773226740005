import { recordOperatorActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import { causeIn } from '#platform/causes.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { mails } from '#platform/mail/outbox.ts';
import { SECOND } from '#platform/time.ts';
import { listOutbox, readMail } from '#shared/contract/outbox.ts';

const sendMailJob: JobKind<Context> = { name: 'send mail', every: 3 * SECOND, run: ({ outbox }) => outbox.flush() };

export const outboxFeature: Feature = {
  jobs: [sendMailJob],
  routes: [
    route(listOutbox, async ({ context: { db, outbox }, input, locale }) => {
      const page = await newestFirst(mails(db), {}, input);
      const items = page.items.map((mail) => ({ ...mail.get(), lastError: causeIn(locale, mail.lastError) }));
      return { ...page, items, canSendMail: await outbox.canSend() };
    }),

    route(readMail, async ({ context: { db, outbox }, input: { id }, member }) => {
      if (await outbox.canSend()) throw refuse(403, 'mail_is_private');
      const mail = await mails(db).findOne({ where: { id, status: 'waiting' }, rejectOnEmpty: notFound() });
      await recordOperatorActivity(db, member, mail.organisationId ?? member.organisationId, 'mailRead', {
        recipient: mail.recipient,
      });
      return outbox.render(mail);
    }),
  ],
};
