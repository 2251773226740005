import type { Migration } from '../../schema.ts';

export const cluster: Migration = { name: '019-cluster', async up() {} };
