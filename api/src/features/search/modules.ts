import { Refusal, refuse } from '#core/refusal.ts';
import { type ModuleSlug, moduleOfSegment, type SearchModule } from '#shared/catalog/modules.ts';
import { credentialSearch } from './credential-search.ts';
import type { ModuleSearch } from './module-search.ts';
import { victimSearch } from './victim-search.ts';

const searches: Partial<Record<ModuleSlug, ModuleSearch>> = {
  cl: credentialSearch('breach'),
  cb: credentialSearch('list'),
  rm: victimSearch,
};

export function moduleAt(segment: string): SearchModule & ModuleSearch {
  const module = moduleOfSegment(segment);
  if (!module) throw new Refusal(404, 'no_such_route');
  const search = searches[module.slug];
  if (!search) throw refuse(404, 'no_source');
  return { ...module, ...search };
}
