import type { Feature } from '#http/route.ts';

export const searchIndexFeature: Feature = { routes: [] };
