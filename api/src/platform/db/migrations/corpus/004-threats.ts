import type { Migration } from '../../schema.ts';

export const threats: Migration = { name: '004-threats', async up() {} };
