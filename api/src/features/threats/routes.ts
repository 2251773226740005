import type { Feature } from '#http/route.ts';

export const threatsFeature: Feature = { routes: [] };
