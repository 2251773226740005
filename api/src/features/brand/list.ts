import { Op, type WhereOptions } from 'sequelize';
import type { Member } from '#core/access/member.ts';
import { type Lookalike, type LookalikeFields, lookalikes } from '#core/brand/lookalikes.ts';
import { type Page, type PageRequest, readCursor, toPage } from '#core/paging.ts';
import type { Database } from '#platform/db/database.ts';
import type { LookalikeView } from '#shared/catalog/brand.ts';
import type { LookalikeFilter } from '#shared/contract/brand.ts';
import { refang } from '#shared/indicators/defang.ts';
import { ownTo } from './present.ts';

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
    ...(view === 'listed' && member.apiKey && { isRestricted: false }),
    isIgnored: false,
    ...(view && views[view]),
    ...(query && { [Op.and]: [db.anyContains(['subject', 'unicode', 'brand'], refang(query))] }),
  };
}

export async function highestFirst(
  db: Database,
  where: Condition,
  { cursor, limit }: PageRequest,
): Promise<Page<Lookalike>> {
  const [score, id] = readCursor(cursor, 2);
  const rows = await lookalikes(db).findAll({
    where: { ...where, [Op.or]: [{ score: { [Op.lt]: score } }, { score, id: { [Op.lt]: id } }] },
    order: [
      ['score', 'DESC'],
      ['id', 'DESC'],
    ],
    limit: limit + 1,
  });
  return toPage(rows, limit, await lookalikes(db).count({ where }), (row) => [row.score, row.id]);
}
