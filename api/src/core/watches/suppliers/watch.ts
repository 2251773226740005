import type { WatchKind } from '../watches.ts';
import { countWatch } from './count-watch.ts';
import { incidentWatch } from './incident-watch.ts';

export const watchKinds: WatchKind[] = [incidentWatch, countWatch];
