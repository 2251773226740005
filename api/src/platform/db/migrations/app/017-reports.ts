import type { Migration } from '../../schema.ts';

export const reports: Migration = { name: '017-reports', async up() {} };
