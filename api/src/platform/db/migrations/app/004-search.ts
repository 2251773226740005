import type { Migration } from '../../schema.ts';
import { BIGINT, id, optional, ownedBy, required, STRING, TIME } from '../columns.ts';

export const search: Migration = {
  name: '004-search',
  async up(schema) {
    await schema.createTable(
      'searches',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        user_id: ownedBy('users'),
        module: required(STRING(16)),
        type: required(STRING(32)),
        query: optional(STRING(500)),
        total: required(BIGINT),
        detected_at: optional(TIME),
        last_detected_at: optional(TIME),
        searched_at: required(TIME),
      },
      [{ name: 'searches_by_user', fields: ['user_id', 'module'] }],
    );
    await schema.createTable(
      'important_items',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        module: required(STRING(16)),
        item_id: required(BIGINT),
        dataset_id: required(BIGINT),
      },
      [{ name: 'important_items_by_item', fields: ['organisation_id', 'module', 'item_id'], unique: true }],
    );
  },
};
