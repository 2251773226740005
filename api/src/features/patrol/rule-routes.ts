import type { Member } from '#core/access/member.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { loadConnection } from '#core/connections.ts';
import { wholeList } from '#core/paging.ts';
import { whyNoX } from '#core/patrols/look-at-x.ts';
import { type Detection, detections, type Patrol, patrols, patrolTargets, type Target } from '#core/patrols/patrols.ts';
import { loadRules, signatureOf } from '#core/patrols/rule.ts';
import { allowanceOf, requireRoom } from '#core/quota/limits.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import {
  addDetection,
  addTarget,
  listDetections,
  listTargets,
  removeDetection,
  removeTarget,
  switchDetection,
  updateDetection,
  updateTarget,
} from '#shared/contract/patrol-rules.ts';
import { requireOwnSites } from './fit.ts';
import { readDetectionRule, readTargetKeywords } from './keywords.ts';
import { countIfOutward } from './outward.ts';

/** Whatever the plan allows. Lists come whole, because a patrol is put together from them. */
const MAX_OF_A_KIND = 1000;

type Part = Target | Detection;

const isTarget = (part: Part): part is Target => !('options' in part.get());
const uses = ({ detectionId, targetIds }: Patrol, part: Part): boolean =>
  isTarget(part) ? targetIds.includes(part.id) : detectionId === part.id;

const patrolsOf = (db: Database, organisationId: number): Promise<Patrol[]> =>
  patrols(db).findAll({ where: { organisationId, kind: 'patrol' }, order: ['id'] });

const usersOf = async (db: Database, part: Part): Promise<Patrol[]> =>
  (await patrolsOf(db, part.organisationId)).filter((patrol) => uses(patrol, part));

async function present<Of extends Part>(
  db: Database,
  organisationId: number,
  parts: Of[],
): Promise<(Of & { patrolCount: number })[]> {
  const all = await patrolsOf(db, organisationId);
  return parts.map((part) => ({
    ...(part.get() as Of),
    patrolCount: all.filter((patrol) => uses(patrol, part)).length,
  }));
}

const presentOne = async <Of extends Part>(db: Database, part: Of): Promise<Of & { patrolCount: number }> =>
  (await present(db, part.organisationId, [part]))[0] as Of & { patrolCount: number };

async function requireRoomFor(
  db: Database,
  { organisation }: Member,
  limit: 'patrolTargets' | 'detections',
): Promise<void> {
  await requireFeature(db, organisation, 'cyber-patrol');
  await requireRoom(db, organisation.id, limit, 1);
  if ((await allowanceOf(db, organisation, limit)).used >= MAX_OF_A_KIND) throw refuse(403, `limit_${limit}`);
}

/** Drops any run that is using the old rule, and has a patrol whose rule has changed make a first run with the new one. */
async function saveChanges(context: Context, member: Member, part: Part): Promise<void> {
  const { db } = context;
  const using = await usersOf(db, part);
  if (using.length > 0 && (part as Target).changed('type')) throw invalidField('type', 'validation.typeInUse');
  const before = await loadRules(db, part.organisationId, using);
  await part.save();
  const rules = await loadRules(db, part.organisationId, using);
  const changed = using.filter(
    (patrol) => signatureOf(patrol, rules.get(patrol.id)) !== signatureOf(patrol, before.get(patrol.id)),
  );
  for (const patrol of using) {
    const rule = rules.get(patrol.id);
    if (rule?.detection.type === 'website' && isTarget(part))
      await requireOwnSites(db, part.organisationId, [part], 'keywords');
    await patrol.increment('version');
    if (changed.includes(patrol)) await patrol.update({ requestedAt: new Date() });
  }
  await countIfOutward(context, member, ...changed.map(({ id }) => rules.get(id)?.detection));
}

async function remove(
  db: Database,
  member: Member,
  part: Part,
  action: 'targetRemoved' | 'detectionRemoved',
): Promise<typeof DONE> {
  const [user] = await usersOf(db, part);
  if (user) throw refuse(409, 'used_by_patrol', { name: user.name });
  await part.destroy();
  await recordActivity(db, member, action, { name: part.name });
  return DONE;
}

const own = (
  { organisationId }: Member,
  id: number,
): { where: { organisationId: number; id: number }; rejectOnEmpty: Error } => ({
  where: { organisationId, id },
  rejectOnEmpty: notFound(),
});
const locked = <Result>(db: Database, { organisationId }: Member, work: () => Promise<Result>): Promise<Result> =>
  withOrganisationLocked(db, organisationId, work);

export const ruleRoutes: Route[] = [
  route(listTargets, async ({ context: { db }, member: { organisationId, organisation } }) => {
    const items = await present(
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
    locked(db, member, async () => {
      const keywords = readTargetKeywords(input.type, input.keywords);
      await requireRoomFor(db, member, 'patrolTargets');
      await recordActivity(db, member, 'targetSaved', { name: input.name });
      return presentOne(
        db,
        await patrolTargets(db).create({ ...input, keywords, organisationId: member.organisationId }),
      );
    }),
  ),

  route(updateTarget, ({ context, input: { id, ...fields }, member }) =>
    locked(context.db, member, async () => {
      const { db } = context;
      const target = await patrolTargets(db).findOne(own(member, id));
      await saveChanges(
        context,
        member,
        target.set({ ...fields, keywords: readTargetKeywords(fields.type, fields.keywords) }),
      );
      await recordActivity(db, member, 'targetSaved', { name: fields.name });
      return presentOne(db, target);
    }),
  ),

  route(removeTarget, ({ context: { db }, input, member }) =>
    locked(db, member, async () =>
      remove(db, member, await patrolTargets(db).findOne(own(member, input.id)), 'targetRemoved'),
    ),
  ),

  route(listDetections, async ({ context, member: { organisationId, organisation } }) => {
    const { db } = context;
    const items = await present(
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
    locked(db, member, async () => {
      const rule = readDetectionRule(input);
      await requireRoomFor(db, member, 'detections');
      await recordActivity(db, member, 'detectionSaved', { name: input.name });
      return presentOne(db, await detections(db).create({ ...input, ...rule, organisationId: member.organisationId }));
    }),
  ),

  route(updateDetection, ({ context, input: { id, ...fields }, member }) =>
    locked(context.db, member, async () => {
      const { db } = context;
      const detection = await detections(db).findOne(own(member, id));
      await saveChanges(context, member, detection.set({ ...fields, ...readDetectionRule(fields) }));
      await recordActivity(db, member, 'detectionSaved', { name: fields.name });
      return presentOne(db, detection);
    }),
  ),

  route(switchDetection, ({ context, input: { id, isStopped }, member }) =>
    locked(context.db, member, async () => {
      const { db } = context;
      const detection = await detections(db).findOne(own(member, id));
      await saveChanges(context, member, detection.set({ isStopped }));
      // One with a schedule is due by itself if it missed a run.
      for (const patrol of isStopped ? [] : await usersOf(db, detection))
        if (patrol.schedule.every === 'continuous') await patrol.update({ requestedAt: new Date() });
      await recordActivity(db, member, isStopped ? 'detectionStopped' : 'detectionContinued', { name: detection.name });
      return presentOne(db, detection);
    }),
  ),

  route(removeDetection, ({ context: { db }, input, member }) =>
    locked(db, member, async () =>
      remove(db, member, await detections(db).findOne(own(member, input.id)), 'detectionRemoved'),
    ),
  ),
];
