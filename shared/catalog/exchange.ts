import type { Permission } from './permissions.ts';

export const collectionNames = ['threats', 'lookalikes', 'findings'] as const;
export type CollectionName = (typeof collectionNames)[number];

/** The same in every installation. Whose lookalikes and findings they are depends on the key. */
export const collectionIds: Record<CollectionName, string> = {
  threats: '6f0d5c1e-3b7a-4c52-9e14-8a2d7b90c361',
  lookalikes: 'b41e8a77-52c9-4d03-a6f8-1c5e93d2047a',
  findings: 'd9a3260b-7e41-48f5-b2c7-50e6f18a9d34',
};

/** To see each. To take it away needs `export` as well. */
export const collectionPermissions: Record<CollectionName, Permission> = {
  threats: 'search',
  lookalikes: 'findings.view',
  findings: 'findings.view',
};

export const blocklistNames = ['ips', 'domains', 'urls', 'hashes'] as const;
export type BlocklistName = (typeof blocklistNames)[number];

/** Why something is not passed on. `unsafe` would stop more than the threat, as a shared host would. */
export const withheldReasons = ['restricted', 'context', 'unsafe'] as const;
export type WithheldReason = (typeof withheldReasons)[number];

export const TAXII_PATH = '/taxii2';
export const TAXII_ROOT = '/root';
export const FEEDS_PATH = '/feeds';

export const exchangeActivity = ['stixExported', 'exchangeRead'] as const;
