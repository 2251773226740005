import type { Migration } from '../../schema.ts';

export const exchange: Migration = { name: '018-exchange', async up() {} };
