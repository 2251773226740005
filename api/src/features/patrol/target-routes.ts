import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { wholeList } from '#core/paging.ts';
import { patrolTargets } from '#core/patrols/patrols.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { type Route, route } from '#http/route.ts';
import { addTarget, listTargets, removeTarget, updateTarget } from '#shared/contract/patrol-rules.ts';
import { readTargetKeywords } from './keywords.ts';
import { ownPart, presentPart, presentParts, removePart, requireRoomFor, saveChanges } from './parts.ts';

export const targetRoutes: Route[] = [
  route(listTargets, async ({ context: { db }, member: { organisationId, organisation } }) => {
    const items = await presentParts(
      db,
      organisationId,
      await patrolTargets(db).findAll({ where: { organisationId }, order: [['id', 'DESC']] }),
    );
    return {
      ...wholeList(items),
      allowance: await allowanceOf(db, organisation, 'patrolTargets'),
    };
  }),

  route(addTarget, ({ context: { db }, input, member }) =>
    withOrganisationLocked(db, member.organisationId, async () => {
      const keywords = readTargetKeywords(input.type, input.keywords);
      await requireRoomFor(db, member, 'patrolTargets');
      await recordActivity(db, member, 'targetSaved', { name: input.name });
      return presentPart(
        db,
        await patrolTargets(db).create({ ...input, keywords, organisationId: member.organisationId }),
      );
    }),
  ),

  route(updateTarget, ({ context, input: { id, ...fields }, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async () => {
      const { db } = context;
      const target = await patrolTargets(db).findOne(ownPart(member, id));
      await saveChanges(
        context,
        member,
        target.set({ ...fields, keywords: readTargetKeywords(fields.type, fields.keywords) }),
      );
      await recordActivity(db, member, 'targetSaved', { name: fields.name });
      return presentPart(db, target);
    }),
  ),

  route(removeTarget, ({ context: { db }, input, member }) =>
    withOrganisationLocked(db, member.organisationId, async () =>
      removePart(db, member, await patrolTargets(db).findOne(ownPart(member, input.id)), 'targetRemoved'),
    ),
  ),
];
