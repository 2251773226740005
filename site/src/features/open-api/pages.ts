import type { Access } from '#shared/catalog/permissions.ts';

export const openApiPages: { path: string; screen: string; access?: Access }[] = [
  { path: '/dashboard/open-api', screen: 'openApi' },
  { path: '/dashboard/open-api/reference', screen: 'openApi.reference' },
  { path: '/dashboard/open-api/feeds', screen: 'exchange' },
];
