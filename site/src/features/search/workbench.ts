import { createContext, useContext } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import type { SearchResult } from '#shared/contract/search-results.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';

/** A result, with the module through which it is opened, saved and unmasked. */
export interface Placed<Item = SearchResult> {
  module: SearchModule;
  item: Item;
}

/** What can be done from a result, wherever on the screen it is shown. */
export interface Workbench {
  open(placed: Placed, highlights: string[]): void;
  pivot(indicator: Indicator): void;
  isImportant(placed: Placed): boolean;
  toggleImportant(placed: Placed): void;
}

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error('useWorkbench needs the search screen around it');
  return workbench;
}
