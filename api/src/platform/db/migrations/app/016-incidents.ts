import type { Migration } from '../../schema.ts';

export const incidents: Migration = { name: '016-incidents', async up() {} };
