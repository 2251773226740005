import { recordActivity } from '#core/audit/activity.ts';
import { importantItems } from '#core/intel/important-items.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { refuse } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { findRows } from '#platform/db/direct.ts';
import type { ModuleSlug } from '#shared/catalog/modules.ts';
import { listImportant, markImportant } from '#shared/contract/search.ts';
import { type OpenModule, openModule, resultIn } from './modules.ts';

/** Each is read again to see whether it is still in scope, so the list has to stay short. */
const MAX_FOR_A_MODULE = 500;

function ownIn({ member, module }: OpenModule): { organisationId: number; module: ModuleSlug } {
  return { organisationId: member.organisationId, module: module.slug };
}

export async function withImportance<Item extends { id: number }>(
  open: OpenModule,
  items: Item[],
): Promise<(Item & { isImportant: boolean })[]> {
  const where = { ...ownIn(open), itemId: items.map(({ id }) => id) };
  const saved = items.length > 0 ? await findRows(open.context.db, importantItems, where) : [];
  return items.map((item) => ({ ...item, isImportant: saved.some(({ itemId }) => itemId === item.id) }));
}

export const importantRoutes: Route[] = [
  route(listImportant, async (call) => {
    const open = await openModule(call, call.input.segment);
    const saved = await importantItems(call.context.db).findAll({ where: ownIn(open), order: [['id', 'DESC']] });
    const results = new Map(
      (
        await open.module.load(
          open,
          saved.map((row) => row.itemId),
        )
      ).map((result) => [result.id, result]),
    );
    const visible = saved.flatMap(({ id: savedId, itemId }) => {
      const result = results.get(itemId);
      return result ? { ...result, savedId, isImportant: true } : [];
    });
    const [before = 0] = readCursor(call.input.cursor, 1);
    return toPage(
      visible.filter(({ savedId }) => savedId < before),
      call.input.limit,
      visible.length,
      ({ savedId }) => [savedId],
    );
  }),

  route(markImportant, async (call) => {
    const {
      context: { db },
      input,
      member,
    } = call;
    const open = await openModule(call, input.segment);
    const { id: itemId, datasetId } = await resultIn(open, input.id);
    const where = { ...ownIn(open), itemId };
    const wasImportant = (await importantItems(db).count({ where })) > 0;
    if (wasImportant === input.isImportant) return DONE;
    if (wasImportant) {
      await importantItems(db).destroy({ where });
    } else {
      if ((await importantItems(db).count({ where: ownIn(open) })) >= MAX_FOR_A_MODULE)
        throw refuse(422, 'important_full', { maximum: MAX_FOR_A_MODULE });
      await importantItems(db).bulkCreate([{ ...where, datasetId }], { ignoreDuplicates: true });
    }
    await recordActivity(db, member, wasImportant ? 'itemUnsaved' : 'itemSaved', { module: open.module.slug });
    return DONE;
  }),
];
