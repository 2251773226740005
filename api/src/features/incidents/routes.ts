import type { Feature } from '#http/route.ts';

export const incidentsFeature: Feature = { routes: [] };
