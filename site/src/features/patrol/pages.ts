import type { TabPage } from '#site/lib/tab-page.ts';

export const patrolPages: TabPage[] = [
  { path: '/dashboard/cyber-patrol', screen: 'patrol' },
  { path: '/dashboard/cyber-patrol/target-keyword', screen: 'patrol.targets' },
  { path: '/dashboard/cyber-patrol/threat-detector', screen: 'patrol.detections' },
];
