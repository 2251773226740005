import type { TabPage } from '#site/lib/tab-page.ts';

export const breachAlertPages: TabPage[] = [
  { path: '/dashboard/breach-alert', screen: 'breachAlert' },
  { path: '/dashboard/breach-alert/target-email', screen: 'breachAlert.targets' },
  { path: '/dashboard/breach-alert/settings', screen: 'alerts', access: 'organisation.manage' },
];
