import { Refusal } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { GLOBAL_SEGMENT, searchModules } from '#shared/catalog/modules.ts';
import { globalSearch } from '#shared/contract/search.ts';
import { type Answered, ask } from './ask.ts';
import { remember } from './history.ts';
import { withImportance } from './important.ts';
import { openModule } from './modules.ts';

const ROWS_OF_EACH = 3;

export const globalSearchRoute: Route = route(globalSearch, async (call) => {
  const { context, input, member } = call;
  const modules: (Answered & { module: string; askedType: string })[] = [];
  let refusal: unknown;
  for (const { slug, segments, types } of searchModules) {
    const open = await openModule(call, segments[0]);
    const type = types.find((each) => each === input.type) ?? 'all';
    try {
      const answer = await ask(open, { ...input, type }, { limit: ROWS_OF_EACH, isOpening: false });
      modules.push({
        ...answer,
        items: await withImportance(open, answer.items),
        nextCursor: null,
        module: slug,
        askedType: type,
      });
    } catch (error) {
      // A query that one module cannot read may mean something to the others.
      if (!(error instanceof Refusal && error.status === 422)) throw error;
      refusal = error;
    }
  }
  if (modules.length === 0) throw refusal;

  const total = modules.reduce((sum, module) => sum + module.total, 0);
  const times = modules.flatMap(({ detected }) => (detected ? [detected.from.getTime(), detected.to.getTime()] : []));
  const detected =
    times.length > 0 ? { from: new Date(Math.min(...times)), to: new Date(Math.max(...times)) } : undefined;
  await remember(context.db, member, { ...input, segment: GLOBAL_SEGMENT }, { total, detected });
  return { total, modules };
});
