import type { Migration } from '../../schema.ts';
import { BIGINT, INTEGER, keyPart, optional, required, STRING } from '../columns.ts';

export const cluster: Migration = {
  name: '019-cluster',
  async up(schema) {
    await schema.createTable('rate_limits', {
      name: keyPart(STRING(32)),
      total: required(BIGINT),
      expires_at: { ...required(BIGINT), defaultValue: 0 },
    });
    await schema.createTable('leases', {
      name: keyPart(STRING(32)),
      holder: optional(STRING(32)),
      expires_at: required(BIGINT),
    });
    await schema.createTable('shared_file_parts', {
      name: keyPart(STRING(64)),
      part: keyPart(INTEGER),
      created_at: required(BIGINT),
      content: required('MEDIUMBLOB'),
    });
  },
};
