import { atom } from 'nanostores';
import { DEFAULT_MODULE, type ModuleSlug } from '#shared/catalog/modules.ts';
import type { Quota } from '#shared/contract/search.ts';

// What islands share. These are set only in the browser.

export const $authStatus = atom<'loading' | 'authenticated' | 'unauthenticated'>('loading');
export const $selectedModule = atom<ModuleSlug | ''>(DEFAULT_MODULE);
export const $quota = atom<Quota | undefined>(undefined);
