import type { Migration } from '../../schema.ts';
import { INTEGER, id, JSON_VALUE, optional, ownedBy, required, STRING, TIME } from '../columns.ts';

export const apiKeys: Migration = {
  name: '014-api-keys',
  async up(schema) {
    await schema.createTable(
      'api_keys',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        user_id: ownedBy('users'),
        name: required(STRING(200)),
        secret_digest: required(STRING(32)),
        ending: required(STRING(8)),
        scopes: required(JSON_VALUE),
        requests_per_minute: required(INTEGER),
        expires_at: optional(TIME),
        revoked_at: optional(TIME),
        last_used_at: optional(TIME),
        last_used_from: optional(STRING(64)),
        created_at: required(TIME),
      },
      [
        { name: 'api_keys_by_secret', fields: ['secret_digest'], unique: true },
        { name: 'api_keys_by_organisation', fields: ['organisation_id', 'id'] },
      ],
    );
  },
};
