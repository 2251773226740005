import type { Migration } from '../../schema.ts';

export const upkeep: Migration = { name: '020-upkeep', async up() {} };
