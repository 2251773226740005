import type { Permission } from './permissions.ts';

/** What a key can be given. It never manages people, the organisation's settings or other keys. */
export const keyScopes = [
  'search',
  'unmask',
  'export',
  'findings.view',
  'findings.update',
  'incidents.manage',
  'breach-alert.manage',
  'patrol.manage',
  'assets.manage',
  'brand.manage',
  'suppliers.manage',
  'subscription.view',
  'activity.view',
] as const satisfies Permission[];
export type KeyScope = (typeof keyScopes)[number];

/** Requests a minute. */
export const keyRates = [10, 60, 600, 6000] as const;
export type KeyRate = (typeof keyRates)[number];

export const MAX_LIVE_KEYS = 50;

export const apiKeyActivity = ['apiKeyCreated', 'apiKeyRevoked', 'domainListed'] as const;
