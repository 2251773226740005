import type { Migration } from '../../schema.ts';
import { id, ownedBy, required, STRING, TIME } from '../columns.ts';

export const productWatches: Migration = {
  name: '005-product-watches',
  async up(schema) {
    await schema.createTable(
      'product_watches',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        fingerprint: required(STRING(32)),
        vendor: required(STRING(100)),
        product: required(STRING(100)),
        created_at: required(TIME),
      },
      [{ name: 'product_watches_by_name', fields: ['organisation_id', 'fingerprint'], unique: true }],
    );
  },
};
