import type { Member } from '#core/access/member.ts';
import { notFound, Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { type ModuleSlug, moduleOfSegment, type SearchModule } from '#shared/catalog/modules.ts';
import { credentialSearch } from './credentials/search.ts';
import type { ModuleSearch, Reader, Result } from './module-search.ts';
import { previewSearch } from './records/preview.ts';
import { claimMatchers, tagged } from './records/query.ts';
import { recordSearch } from './records/search.ts';

const claims = {
  kinds: ['victim', 'breach', 'page', 'message'],
  ownMatchers: claimMatchers,
  hasTrends: true,
} satisfies Parameters<typeof recordSearch>[0];

const searches: Record<ModuleSlug, ModuleSearch> = {
  dt: recordSearch({ kinds: ['page'] }),
  tt: recordSearch({ kinds: ['message'] }),
  cl: credentialSearch('breach'),
  cds: credentialSearch('stealer'),
  cb: credentialSearch('list'),
  gm: recordSearch({ ...claims, only: tagged('government') }),
  lm: recordSearch({ ...claims, only: tagged('company') }),
  rm: recordSearch({ ...claims, kinds: ['victim'] }),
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
  return { context, member, module, datasets: await module.datasets(context.corpus) };
}

/** Another organisation's credential answers exactly as one that does not exist. */
export async function resultIn(open: OpenModule, id: number): Promise<Result> {
  const [result] = await open.module.load(open, [id]);
  if (!result) throw notFound();
  return result;
}
