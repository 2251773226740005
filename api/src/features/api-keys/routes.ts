import type { Feature } from '#http/route.ts';

export const apiKeysFeature: Feature = { routes: [] };
