import type { Migration } from '../../schema.ts';

export const credentialLayout: Migration = { name: '006-credential-layout', async up() {} };
