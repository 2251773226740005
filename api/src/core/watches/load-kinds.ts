import { watchCatalog } from '#shared/catalog/watches.ts';
import type { WatchKind } from './watches.ts';

const folders: { watchKinds: WatchKind[] }[] = await Promise.all(
  Object.keys(watchCatalog).map((folder) => import(`./${folder}/watch.ts`)),
);

/** In the catalogue's order, which is the order that they run in. */
export const watchKinds: WatchKind[] = folders.flatMap((folder) => folder.watchKinds);
