import type { TabPage } from '#site/lib/tab-page.ts';

export const openApiPages: TabPage[] = [
  { path: '/dashboard/open-api', screen: 'openApi' },
  { path: '/dashboard/open-api/reference', screen: 'openApi.reference' },
  { path: '/dashboard/open-api/feeds', screen: 'exchange' },
];
