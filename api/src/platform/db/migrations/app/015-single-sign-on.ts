import type { Migration } from '../../schema.ts';

export const singleSignOn: Migration = { name: '015-single-sign-on', async up() {} };
