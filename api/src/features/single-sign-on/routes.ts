import type { Feature } from '#http/route.ts';

export const singleSignOnFeature: Feature = { routes: [] };
