import { claims } from '#core/access/claims.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { lookUpContacts } from '#core/brand/checks/contacts.ts';
import { addEvent, factsFrom } from '#core/brand/evidence.ts';
import { listingsOf } from '#core/brand/listings.ts';
import { keyOf, registrableOf } from '#core/brand/names/brand-names.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { draftTakedown, updateTakedown } from '#shared/contract/brand.ts';
import { findLookalike, loadDetail } from './present.ts';
import { writeTakedown } from './takedown-letter.ts';

async function officialDomainOf(db: Database, organisationId: number, brand: string): Promise<string | undefined> {
  const where = { organisationId, kind: 'domain', status: 'verified' };
  const domains = (await claims(db).findAll({ where, order: ['id'] })).map(({ value }) => value);
  return domains.find((domain) => keyOf(registrableOf(domain)) === keyOf(brand)) ?? domains[0];
}

export const takedownRoutes: Route[] = [
  route(draftTakedown, async ({ context, input: { id, locale, to }, member }) => {
    const { db, corpus } = context;
    const { organisationId, user, organisation } = member;
    const lookalike = await findLookalike(db, member, id);
    if (lookalike.isIgnored) throw refuse(409, 'lookalike_ignored');
    const contacts = lookalike.isSample
      ? lookalike.contacts
      : await oneAtATime(context, ['takedown', id], () => lookUpContacts(context, lookalike));
    const takedown = writeTakedown({
      ...{ locale, to },
      lookalike: { ...lookalike.get(), contacts },
      listings: await listingsOf(corpus, lookalike),
      sender: { name: nameOf(user), email: user.email, organisation: organisation.name },
      officialDomain: await officialDomainOf(db, organisationId, lookalike.brand),
    });
    await db.transaction(async () => {
      await lookalike.update({ contacts, takedown, takedownStatus: 'draft' });
      await addEvent(db, lookalike, 'draft', factsFrom({ recipient: takedown.recipient }), user.email);
      await recordActivity(db, member, 'takedownDrafted', { domain: lookalike.subject });
    });
    return loadDetail(context, member, id);
  }),

  route(updateTakedown, async ({ context, input: { id, status, ...edits }, member }) => {
    const { db } = context;
    const lookalike = await findLookalike(db, member, id);
    const earlier = lookalike.takedownStatus;
    if (!lookalike.takedown || !earlier) throw refuse(409, 'no_takedown');
    if (earlier !== 'draft' && status !== 'draft' && Object.keys(edits).length > 0) throw refuse(409, 'takedown_sent');
    const takedown = { ...lookalike.takedown, ...edits };
    const takedownStatus = status ?? earlier;
    const isLeaving = earlier === 'draft' && takedownStatus !== 'draft';
    await db.transaction(async () => {
      await lookalike.update({ takedown, takedownStatus, ...(isLeaving && { nextCheckAt: new Date() }) });
      // The text is kept as it was sent, because a later draft replaces it.
      const facts = isLeaving ? factsFrom({ recipient: takedown.recipient, letter: takedown.body }) : [];
      if (takedownStatus !== earlier) await addEvent(db, lookalike, takedownStatus, facts, member.user.email);
      await recordActivity(db, member, 'takedownUpdated', { domain: lookalike.subject });
    });
    return loadDetail(context, member, id);
  }),
];
