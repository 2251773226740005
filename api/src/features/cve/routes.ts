import type { Feature } from '#http/route.ts';

export const cveFeature: Feature = { routes: [] };
