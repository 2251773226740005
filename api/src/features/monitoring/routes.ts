import type { Feature } from '#http/route.ts';

export const monitoringFeature: Feature = { routes: [] };
