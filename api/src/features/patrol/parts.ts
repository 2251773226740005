// What targets and detections, the parts that patrols are made of, have in common.
import type { Member } from '#core/access/member.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { type Detection, type Patrol, patrols, type Target } from '#core/patrols/patrols.ts';
import { loadRules, signatureOf } from '#core/patrols/rule.ts';
import { allowanceOf, requireRoom } from '#core/quota/limits.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { DONE } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { requireOwnSites } from './fit.ts';
import { countIfOutward } from './outward.ts';

/** Whatever the plan allows. Lists come whole, because a patrol is put together from them. */
const MAX_OF_A_KIND = 1000;

type Part = Target | Detection;

const isTarget = (part: Part): part is Target => !('options' in part.get());
const uses = ({ detectionId, targetIds }: Patrol, part: Part): boolean =>
  isTarget(part) ? targetIds.includes(part.id) : detectionId === part.id;

const patrolsOf = (db: Database, organisationId: number): Promise<Patrol[]> =>
  patrols(db).findAll({ where: { organisationId, kind: 'patrol' }, order: ['id'] });

export const patrolsUsing = async (db: Database, part: Part): Promise<Patrol[]> =>
  (await patrolsOf(db, part.organisationId)).filter((patrol) => uses(patrol, part));

export async function presentParts<Of extends Part>(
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

export const presentPart = async <Of extends Part>(db: Database, part: Of): Promise<Of & { patrolCount: number }> =>
  (await presentParts(db, part.organisationId, [part]))[0] as Of & { patrolCount: number };

export async function requireRoomFor(
  db: Database,
  { organisation }: Member,
  limit: 'patrolTargets' | 'detections',
): Promise<void> {
  await requireFeature(db, organisation, 'cyber-patrol');
  await requireRoom(db, organisation.id, limit, 1);
  if ((await allowanceOf(db, organisation, limit)).used >= MAX_OF_A_KIND) throw refuse(403, `limit_${limit}`);
}

/** Drops any run that is using the old rule, and has a patrol whose rule has changed make a first run with the new one. */
export async function saveChanges(context: Context, member: Member, part: Part): Promise<void> {
  const { db } = context;
  const using = await patrolsUsing(db, part);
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

export async function removePart(
  db: Database,
  member: Member,
  part: Part,
  action: 'targetRemoved' | 'detectionRemoved',
): Promise<typeof DONE> {
  const [user] = await patrolsUsing(db, part);
  if (user) throw refuse(409, 'used_by_patrol', { name: user.name });
  await part.destroy();
  await recordActivity(db, member, action, { name: part.name });
  return DONE;
}

export const ownPart = (
  { organisationId }: Member,
  id: number,
): { where: { organisationId: number; id: number }; rejectOnEmpty: Error } => ({
  where: { organisationId, id },
  rejectOnEmpty: notFound(),
});
