import type { Feature } from '#http/route.ts';

export const hibpFeature: Feature = { routes: [] };
