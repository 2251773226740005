import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { loadConnection } from '#core/connections.ts';
import { wholeList } from '#core/paging.ts';
import { whyNoX } from '#core/patrols/look-at-x.ts';
import { detections } from '#core/patrols/patrols.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { type Route, route } from '#http/route.ts';
import {
  addDetection,
  listDetections,
  removeDetection,
  switchDetection,
  updateDetection,
} from '#shared/contract/patrol-rules.ts';
import { readDetectionRule } from './keywords.ts';
import { ownPart, patrolsUsing, presentPart, presentParts, removePart, requireRoomFor, saveChanges } from './parts.ts';

export const detectionRoutes: Route[] = [
  route(listDetections, async ({ context, member: { organisationId, organisation } }) => {
    const { db } = context;
    const items = await presentParts(
      db,
      organisationId,
      await detections(db).findAll({ where: { organisationId }, order: [['id', 'DESC']] }),
    );
    const website = (await loadConnection(context, 'websites')).enabled ? undefined : ('websites_off' as const);
    return {
      ...wholeList(items),
      allowance: await allowanceOf(db, organisation, 'detections'),
      unavailable: { website, x: await whyNoX(context) },
    };
  }),

  route(addDetection, ({ context: { db }, input, member }) =>
    withOrganisationLocked(db, member.organisationId, async () => {
      const rule = readDetectionRule(input);
      await requireRoomFor(db, member, 'detections');
      await recordActivity(db, member, 'detectionSaved', { name: input.name });
      return presentPart(db, await detections(db).create({ ...input, ...rule, organisationId: member.organisationId }));
    }),
  ),

  route(updateDetection, ({ context, input: { id, ...fields }, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async () => {
      const { db } = context;
      const detection = await detections(db).findOne(ownPart(member, id));
      await saveChanges(context, member, detection.set({ ...fields, ...readDetectionRule(fields) }));
      await recordActivity(db, member, 'detectionSaved', { name: fields.name });
      return presentPart(db, detection);
    }),
  ),

  route(switchDetection, ({ context, input: { id, isStopped }, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async () => {
      const { db } = context;
      const detection = await detections(db).findOne(ownPart(member, id));
      await saveChanges(context, member, detection.set({ isStopped }));
      // One with a schedule is due by itself if it missed a run.
      for (const patrol of isStopped ? [] : await patrolsUsing(db, detection))
        if (patrol.schedule.every === 'continuous') await patrol.update({ requestedAt: new Date() });
      await recordActivity(db, member, isStopped ? 'detectionStopped' : 'detectionContinued', { name: detection.name });
      return presentPart(db, detection);
    }),
  ),

  route(removeDetection, ({ context: { db }, input, member }) =>
    withOrganisationLocked(db, member.organisationId, async () =>
      removePart(db, member, await detections(db).findOne(ownPart(member, input.id)), 'detectionRemoved'),
    ),
  ),
];
