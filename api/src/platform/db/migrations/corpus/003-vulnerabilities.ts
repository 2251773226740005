import type { Migration } from '../../schema.ts';

export const vulnerabilities: Migration = { name: '003-vulnerabilities', async up() {} };
