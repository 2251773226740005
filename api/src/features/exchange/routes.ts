import type { Feature } from '#http/route.ts';

export const exchangeFeature: Feature = { routes: [] };
