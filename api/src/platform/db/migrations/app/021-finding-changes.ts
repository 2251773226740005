import type { Migration } from '../../schema.ts';

export const findingChanges: Migration = { name: '021-finding-changes', async up() {} };
