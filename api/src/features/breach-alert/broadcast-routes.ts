import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { sql } from '#platform/db/sql.ts';
import { renderMail } from '#platform/mail/render.ts';
import { firstOfEach } from '#platform/one-of-each.ts';
import { listBroadcasts, previewBroadcast, sendBroadcast } from '#shared/contract/breach-alert.ts';
import { audienceOf } from './audience.ts';
import { broadcastMail } from './broadcast-mail.ts';
import { broadcastRecipients, broadcasts } from './broadcasts.ts';

export const broadcastRoutes: Route[] = [
  route(previewBroadcast, async ({ context, input, member: { organisation }, locale }) => {
    const { people, remaining } = await audienceOf(context, organisation.id, { locale, ...input });
    const examples = firstOfEach(people, (person) => person.locale).map((person) => {
      // The link would let whoever reads it answer for the address's owner.
      const mail = broadcastMail(organisation, { ...person, withdrawPath: undefined }, input.note);
      return { ...renderMail(mail, context.settings.publicUrl), locale: person.locale, recipient: person.email };
    });
    const recipients = people.slice(0, 100).map(({ email }) => email);
    return { total: people.length, recipients, remaining, examples, canSendMail: await context.outbox.canSend() };
  }),

  route(sendBroadcast, ({ context, input, member, locale }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const [{ db, outbox }, { note }, organisationId] = [context, input, organisation.id];
      await requireFeature(db, organisation, 'data-breach-alert');
      const { people } = await audienceOf(context, organisationId, { locale, ...input });
      const total = people.length;
      if (total === 0) throw refuse(409, 'nobody_to_tell');
      if (total !== input.total) throw refuse(409, 'audience_changed');

      const broadcast = await broadcasts(db).create({
        organisationId,
        sender: member.user.email,
        note,
        recipientCount: total,
      });
      const recipients = [];
      for (const person of people) {
        const { email, lastSightingId } = person;
        const mail = await outbox.queue(
          { organisationId, kind: 'broadcast', recipient: email },
          broadcastMail(organisation, person, note),
        );
        recipients.push({ organisationId, broadcastId: broadcast.id, email, mailId: mail.id, lastSightingId });
      }
      await broadcastRecipients(db).bulkCreate(recipients);
      await recordActivity(db, member, 'broadcastSent', { total });
      return { total };
    }),
  ),

  route(listBroadcasts, async ({ context: { db }, input, member: { organisationId } }) => {
    const page = await newestFirst(broadcasts(db), { organisationId }, input);
    const tallies = await db.select<{ id: number; status: string; total: number }>(sql`
      SELECT broadcast_id AS id, status, COUNT(*) AS total FROM broadcast_recipients JOIN outbox ON outbox.id = mail_id
      WHERE broadcast_recipients.organisation_id = ${organisationId} AND broadcast_id IN (${page.items.map(({ id }) => id)})
      GROUP BY broadcast_id, status`);
    const countOf = (id: number, status: string): number =>
      tallies.find((tally) => tally.id === id && tally.status === status)?.total ?? 0;
    return {
      ...page,
      items: page.items.map((row) => ({
        ...row.get(),
        waiting: countOf(row.id, 'waiting'),
        refused: countOf(row.id, 'refused'),
      })),
    };
  }),
];
