import type { Migration } from '../../schema.ts';

export const productWatches: Migration = { name: '005-product-watches', async up() {} };
