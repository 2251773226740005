import { claims, markVerified } from '#core/access/claims.ts';
import { organisations } from '#core/access/organisations.ts';
import { recordOperatorActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { notFound } from '#core/refusal.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { decideClaim, listAllClaims } from '#shared/contract/organisation.ts';

export const approvalRoutes: Route[] = [
  route(listAllClaims, async ({ context: { db }, input }) => {
    const page = await newestFirst(claims(db), { organisationId: ANY_ORGANISATION }, input);
    const owners = await organisations(db).findAll({ where: { id: page.items.map((claim) => claim.organisationId) } });
    const names = new Map(owners.map(({ id, name }) => [id, name]));
    return {
      ...page,
      items: page.items.map((claim) => ({ ...claim.get(), organisation: names.get(claim.organisationId) ?? '' })),
    };
  }),

  route(decideClaim, async ({ context: { db, queue }, input, member }) => {
    const claim = await claims(db).findOne({ where: { id: input.id, organisationId: ANY_ORGANISATION } });
    if (!claim) throw notFound();
    const { organisationId, value } = claim;
    await db.transaction(async () => {
      if (input.approved) {
        await markVerified(db, member, claim, 'operator');
      } else {
        await claim.update({ status: 'pending', method: null, verifiedAt: null, missingSince: null });
        await recordOperatorActivity(db, member, organisationId, 'claimWithdrawn', { value, organisationId });
      }
    });
    await queue.enqueue(watchJob, undefined);
    return DONE;
  }),
];
