import type { Member } from '#core/access/member.ts';
import { audienceOf, shownTo } from '#core/intel/restricted.ts';
import { notFound, Refusal } from '#core/refusal.ts';
import { claimModules } from '#core/search/record-module.ts';
import { byTelegramName } from '#core/search/record-query.ts';
import type { Context } from '#platform/context.ts';
import { type ModuleSlug, moduleOfSegment, type SearchModule } from '#shared/catalog/modules.ts';
import { credentialSearch } from './credentials/search.ts';
import type { ModuleSearch, Reader, Result } from './module-search.ts';
import { previewSearch } from './records/preview.ts';
import { recordSearch } from './records/search.ts';

const searches: Record<ModuleSlug, ModuleSearch> = {
  dt: recordSearch({ kinds: ['page'] }),
  tt: recordSearch({ kinds: ['message'], alsoByWords: byTelegramName }),
  cl: credentialSearch('breach'),
  cds: credentialSearch('stealer'),
  cb: credentialSearch('list'),
  gm: recordSearch(claimModules.gm),
  lm: recordSearch(claimModules.lm),
  rm: recordSearch(claimModules.rm),
  search: previewSearch,
};

/** One member's view of one module. */
export interface OpenModule extends Reader {
  module: SearchModule & ModuleSearch;
}

export function descriptorAt(segment: string): SearchModule {
  const descriptor = moduleOfSegment(segment);
  if (!descriptor) throw new Refusal(404, 'no_such_route');
  return descriptor;
}

export async function openModule(
  { context, member }: { context: Context; member: Member },
  segment: string,
): Promise<OpenModule> {
  const descriptor = descriptorAt(segment);
  const module = { ...descriptor, ...searches[descriptor.slug] };
  return { context, member, module, datasets: shownTo(audienceOf(member), await module.datasets(context.corpus)) };
}

/** Another organisation's credential answers exactly as one that does not exist. */
export async function resultIn(open: OpenModule, id: number): Promise<Result> {
  const [result] = await open.module.load(open, [id]);
  if (!result) throw notFound();
  return result;
}
