import type { Feature } from '#http/route.ts';

export const osintFeature: Feature = { routes: [] };
