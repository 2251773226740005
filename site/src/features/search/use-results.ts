import { useState } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import { markImportant, openDetail } from '#shared/contract/search.ts';
import type { ResultDetail } from '#shared/contract/search-results.ts';
import { call } from '#site/lib/api.ts';
import { askConsent } from '#site/lib/consent.ts';
import type { Placed } from './workbench.ts';

/** Names a result in the address, and in what is kept of it here. */
export const keyOf = (module: SearchModule, id: number): string => `${module.slug}-${id}`;

interface Results {
  /** Those that were paid for. */
  details: Record<string, ResultDetail | undefined>;
  /** Resolves to false if the user declines. */
  loadDetail(module: SearchModule, id: number): Promise<boolean>;
  isImportant(placed: Placed): boolean;
  toggleImportant(placed: Placed): Promise<void>;
}

/** What has been learnt or changed about results since they were listed. */
export function useResults(): Results {
  const [details, setDetails] = useState<Results['details']>({});
  const [marks, setMarks] = useState<Record<string, boolean | undefined>>({});
  const isImportant = ({ module, item }: Placed): boolean => marks[keyOf(module, item.id)] ?? item.isImportant;
  return {
    details,
    isImportant,
    async loadDetail(module, id) {
      const key = keyOf(module, id);
      if (details[key]) return true;
      if (!(await askConsent('detail'))) return false;
      const detail = await call(openDetail, { segment: module.segments[0], id, consent: true });
      setDetails((earlier) => ({ ...earlier, [key]: detail }));
      return true;
    },
    async toggleImportant(placed) {
      const { module, item } = placed;
      const isOn = !isImportant(placed);
      await call(markImportant, { segment: module.segments[0], id: item.id, isImportant: isOn });
      setMarks((earlier) => ({ ...earlier, [keyOf(module, item.id)]: isOn }));
    },
  };
}
