import type { Migration } from '../../schema.ts';
import { BIGINT, id, required, STRING } from '../columns.ts';

export const searchIndex: Migration = {
  name: '007-search-index',
  async up(schema) {
    await schema.createTable('search_indexes', {
      name: { ...required(STRING(64)), primaryKey: true },
      text_table: required(STRING(32)),
      state: required(STRING(16)),
      copied_id: required(BIGINT),
      step: required(BIGINT),
      checked_at: required(BIGINT),
    });
    await schema.createTable(
      'search_changes',
      { id: id(), index_name: required(STRING(64)), row_id: required(BIGINT) },
      [{ name: 'search_changes_by_index', fields: ['index_name'] }],
    );
  },
};
