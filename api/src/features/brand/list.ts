import { Op, type WhereOptions } from 'sequelize';
import type { Member } from '#core/access/member.ts';
import { type Lookalike, type LookalikeFields, lookalikes } from '#core/brand/lookalikes.ts';
import { type Audience, audienceOf } from '#core/intel/restricted.ts';
import { type Page, type PageRequest, readCursor, toPage } from '#core/paging.ts';
import type { Database } from '#platform/db/database.ts';
import type { LookalikeView } from '#shared/catalog/brand.ts';
import type { LookalikeFilter } from '#shared/contract/brand.ts';
import { refang } from '#shared/indicators/defang.ts';
import { ownTo, present } from './present.ts';

type Condition = WhereOptions<LookalikeFields>;

const views: Record<LookalikeView, Condition> = {
  likely: { isStrong: true },
  listed: { isStrong: true, isListed: true },
  site: { isStrong: true, servesSite: true },
  mail: { isStrong: true, hasMail: true },
  takedown: { takedownStatus: { [Op.ne]: null } },
  weak: { isStrong: false },
  ignored: { isIgnored: true },
};

export function matching(db: Database, member: Member, { view, query }: LookalikeFilter): Condition {
  return {
    ...ownTo(member),
    ...(view === 'listed' && audienceOf(member).isPassedOn && { isRestricted: false }),
    isIgnored: false,
    ...(view && views[view]),
    ...(query && { [Op.and]: [db.anyContains(['subject', 'unicode', 'brand'], refang(query))] }),
  };
}

/** A stored score counts a restricted listing, so an audience that is not told of one has those scored anew. */
export async function highestFirst(
  db: Database,
  where: Condition,
  audience: Audience,
  { cursor, limit }: PageRequest,
): Promise<Page<Lookalike>> {
  const [score = 0, id = 0] = readCursor(cursor, 2);
  const rescored = audience.isPassedOn
    ? await lookalikes(db).findAll({ where: { ...where, [Op.or]: [{ isRestricted: true }] } })
    : [];
  const stored = await lookalikes(db).findAll({
    where: {
      ...where,
      ...(audience.isPassedOn && { isRestricted: false }),
      [Op.or]: [{ score: { [Op.lt]: score } }, { score, id: { [Op.lt]: id } }],
    },
    order: [
      ['score', 'DESC'],
      ['id', 'DESC'],
    ],
    limit: limit + 1,
  });
  const rows = rescored
    .map((row) => row.set({ score: present(row, audience).score }))
    .filter((row) => (row.score - score || row.id - id) < 0)
    .concat(stored)
    .sort((a, b) => b.score - a.score || b.id - a.id);
  return toPage(rows, limit, await lookalikes(db).count({ where }), (row) => [row.score, row.id]);
}
