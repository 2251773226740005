import { type CreationAttributes, Op } from 'sequelize';
import type { Member } from '#core/access/member.ts';
import { sanitise } from '#core/ingest/sanitise.ts';
import { newestFirst } from '#core/paging.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { appendRows } from '#platform/db/direct.ts';
import { groupCommit } from '#platform/db/group-commit.ts';
import { ANY_ORGANISATION, column, organisationTable, type Row } from '#platform/db/table.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';
import { GLOBAL_SEGMENT } from '#shared/catalog/modules.ts';
import { clearHistory, listHistory } from '#shared/contract/search.ts';
import { looksLikePassword } from '#shared/indicators/secrets.ts';
import type { Matches } from './module-search.ts';
import { descriptorAt } from './modules.ts';

const KEPT_FOR = 30 * DAY;

interface SearchFields {
  id: number;
  organisationId: number;
  userId: number;
  module: string;
  type: string;
  query: string | null;
  total: number;
  detectedAt: Date | null;
  lastDetectedAt: Date | null;
  searchedAt: Date;
}

export const searches = organisationTable<Row<SearchFields>>('searches', {
  id: column.id(),
  userId: column.number(),
  module: column.text(),
  type: column.text(),
  query: column.text(),
  total: column.number(),
  detectedAt: column.time(),
  lastDetectedAt: column.time(),
  searchedAt: column.time(),
});

function ownIn(
  segment: string,
  { organisationId, user }: Member,
): Pick<SearchFields, 'organisationId' | 'userId' | 'module'> {
  return { organisationId, userId: user.id, module: segment === GLOBAL_SEGMENT ? segment : descriptorAt(segment).slug };
}

const addSearch = groupCommit<CreationAttributes<Row<SearchFields>>>((db, rows) => appendRows(db, searches, rows));

export async function remember(
  db: Database,
  member: Member,
  { segment, type, query }: { segment: string; type: string; query: string },
  { total, detected }: Pick<Matches, 'total' | 'detected'>,
): Promise<void> {
  await addSearch(db, {
    ...ownIn(segment, member),
    type,
    // People type passwords, and paste whole credential lines, into any box.
    query:
      type === 'password' || (type !== 'group' && looksLikePassword(query))
        ? null
        : sanitise(query).text.slice(0, 500).toWellFormed(),
    total,
    detectedAt: detected?.from,
    lastDetectedAt: detected?.to,
    searchedAt: new Date(),
  });
}

export const forgetSearchesJob: JobKind<Context> = {
  name: 'forget old searches',
  every: HOUR,
  run: ({ db }) =>
    searches(db).destroy({ where: { organisationId: ANY_ORGANISATION, searchedAt: { [Op.lt]: fromNow(-KEPT_FOR) } } }),
};

export const historyRoutes: Route[] = [
  route(listHistory, ({ context, input, member }) =>
    newestFirst(
      searches(context.db),
      { ...ownIn(input.segment, member), searchedAt: { [Op.gte]: fromNow(-KEPT_FOR) } },
      input,
    ),
  ),

  route(clearHistory, async ({ context, input, member }) => {
    await searches(context.db).destroy({ where: ownIn(input.segment, member) });
    return DONE;
  }),
];
