import type { Feature } from '#http/route.ts';

export const reportsFeature: Feature = { routes: [] };
