import type { Feature } from '#http/route.ts';

export const erasureFeature: Feature = { routes: [] };
