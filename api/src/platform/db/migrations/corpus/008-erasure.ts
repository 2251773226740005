import type { Migration } from '../../schema.ts';
import { BIGINT, keyPart, required, STRING } from '../columns.ts';

export const erasure: Migration = {
  name: '008-erasure',
  async up(schema) {
    await schema.createTable('erased_addresses', { address_digest: keyPart(STRING(32)), erased_at: required(BIGINT) });
  },
};
