import type { Migration } from '../../schema.ts';

export const erasure: Migration = { name: '008-erasure', async up() {} };
