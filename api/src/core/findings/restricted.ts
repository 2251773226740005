import { literal, Op, type WhereOptions } from 'sequelize';
import type { Context } from '#platform/context.ts';
import { datasetsHiddenFrom, OUTSIDE, rowsShownTo } from '../intel/restricted.ts';
import { type FindingCondition, type SightingFields, sightings, visibleTo } from './findings.ts';

/** Selects the sightings whose source lets them be passed on. */
export async function freeSightings({ corpus }: Context): Promise<WhereOptions<SightingFields>> {
  return { isRestricted: false, ...(await rowsShownTo(corpus, OUTSIDE)) };
}

/** Of these findings, those that are known only from sources whose terms forbid passing their data on. */
export async function restrictedAmong(
  context: Context,
  organisationId: number,
  findingId: number[],
): Promise<Set<number>> {
  const seen = await sightings(context.db).findAll({
    where: { ...(await freeSightings(context)), organisationId, findingId },
    attributes: ['findingId'],
    raw: true,
  });
  const free = new Set(seen.map((sighting) => sighting.findingId));
  return new Set(findingId.filter((id) => !free.has(id)));
}

/** As `visibleTo`, without the findings that `restrictedAmong` would name. */
export async function visibleOutside(context: Context, organisationId: number): Promise<FindingCondition> {
  const restricted = [-1, ...(await datasetsHiddenFrom(context.corpus, OUTSIDE))];
  const hasFreeSighting = literal(`EXISTS (SELECT 1 FROM sightings
    WHERE finding_id = findings.id AND is_restricted = 0 AND dataset_id NOT IN (${restricted}))`);
  // All under the key that `visibleTo` uses, which no caller overwrites.
  return { organisationId, [Op.or]: [{ [Op.and]: [await visibleTo(context.db, organisationId), hasFreeSighting] }] };
}
