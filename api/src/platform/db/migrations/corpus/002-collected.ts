import type { Migration } from '../../schema.ts';
import { BIGINT, BLOB, id, optional, required, STRING } from '../columns.ts';

export const collected: Migration = {
  name: '002-collected',
  async up(schema) {
    await schema.createTable(
      'originals',
      { id: id(), dataset_id: required(BIGINT), sha256: required(STRING(64)), sealed: required(BLOB('medium')) },
      [{ name: 'originals_by_hash', fields: ['dataset_id', 'sha256'], unique: true }],
    );
    await schema.createTable(
      'rejected_rows',
      {
        id: id(),
        dataset_id: required(BIGINT),
        file: required(STRING(500)),
        position: required(BIGINT),
        reason: required(STRING(64)),
        field: optional(STRING(500)),
      },
      [{ name: 'rejected_rows_by_dataset', fields: ['dataset_id'] }],
    );
  },
};
