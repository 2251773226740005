import type { Migration } from '../../schema.ts';

export const searchIndex: Migration = { name: '007-search-index', async up() {} };
