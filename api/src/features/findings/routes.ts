import { Op } from 'sequelize';
import type { Member } from '#core/access/member.ts';
import { requirePermission } from '#core/access/require-permission.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { changesAfter } from '#core/findings/changes.ts';
import { findingEvents } from '#core/findings/events.ts';
import { matching } from '#core/findings/filter.ts';
import { type Finding, findings } from '#core/findings/findings.ts';
import { type PresentedFinding, withFreeSources } from '#core/findings/present.ts';
import { presentFor, visibleFor } from '#core/findings/reader.ts';
import { allForExport, newestFirst } from '#core/paging.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import {
  commentOnFinding,
  exportFindings,
  getFinding,
  listAssignees,
  listFindingEvents,
  listFindings,
  pollFindings,
  updateFinding,
  updateFindings,
} from '#shared/contract/findings.ts';
import { findingRows } from './export.ts';
import { pageOfFindings } from './list.ts';
import { samples } from './samples.ts';
import { assigneesOf, findOwn, triage } from './triage.ts';

async function present(
  context: Context,
  member: Member,
  [finding]: [Finding, ...Finding[]],
): Promise<PresentedFinding> {
  return (await presentFor(context, member, [finding]))[0] as PresentedFinding;
}

export const findingsFeature: Feature = {
  samples,
  routes: [
    route(listFindings, async ({ context, input, member }) => {
      const page = await pageOfFindings(context, member, input);
      return { ...page, items: await presentFor(context, member, page.items) };
    }),

    route(pollFindings, async ({ context, input: { cursor, limit }, member }) => {
      const [where, after] = [await visibleFor(context, member), Number(cursor ?? 0)];
      const rows = await changesAfter(context.db, where, after, limit);
      const nextCursor = rows.at(-1)?.revision ?? after;
      const later = await findings(context.db).count({ where: { ...where, revision: { [Op.gt]: nextCursor } } });
      const items = await presentFor(context, member, rows);
      return { items, total: rows.length + later, nextCursor: String(nextCursor), hasMore: later > 0 };
    }),

    route(getFinding, async ({ context, input, member }) =>
      present(context, member, await findOwn(context, member, [input.id])),
    ),

    route(updateFinding, async ({ context, input: { id, ...change }, member }) => {
      // It answers with the whole finding.
      requirePermission(member, 'findings.view');
      return present(context, member, await triage(context, member, [id], change));
    }),

    route(updateFindings, async ({ context, input: { ids, ...change }, member }) => {
      await triage(context, member, ids, change);
      return DONE;
    }),

    route(listAssignees, async ({ context: { db }, member }) => ({
      items: (await assigneesOf(db, member.organisationId)).map((user) => ({ id: user.id, name: nameOf(user) })),
    })),

    route(listFindingEvents, async ({ context, input, member }) => {
      const [{ id: findingId, organisationId }] = await findOwn(context, member, [input.id]);
      return newestFirst(findingEvents(context.db), { organisationId, findingId }, input);
    }),

    route(commentOnFinding, ({ context, input: { id, text }, member }) =>
      context.db.transaction(async () => {
        const [{ organisationId }] = await findOwn(context, member, [id]);
        await recordActivity(context.db, member, 'findingCommented', { id });
        const actor = nameOf(member.user);
        return findingEvents(context.db).create({ organisationId, findingId: id, type: 'comment', value: text, actor });
      }),
    ),

    route(exportFindings, async ({ context, input, member, locale }) => {
      requirePermission(member, 'findings.view');
      const all = await allForExport(findings(context.db), await matching(context, member, input));
      const found = await withFreeSources(context, member.organisationId, all);
      const rows = findingRows(found, all.length - found.length, locale);
      await recordActivity(context.db, member, 'findingsExported', { total: found.length });
      return spreadsheetFile('ronda-findings', input.format, rows);
    }),
  ],
};
