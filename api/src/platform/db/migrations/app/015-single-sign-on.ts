import type { Migration } from '../../schema.ts';
import { BIGINT, BLOB, BOOLEAN, id, optional, ownedBy, required, STRING, TIME } from '../columns.ts';

export const singleSignOn: Migration = {
  name: '015-single-sign-on',
  async up(schema) {
    await schema.createTable(
      'sign_in_providers',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        issuer: required(STRING(500)),
        client_id: required(STRING(255)),
        client_secret: required(BLOB),
        secret_method: required(STRING(32)),
        version: required(STRING(32)),
        is_enabled: required(BOOLEAN),
        is_required: required(BOOLEAN),
        tested_at: optional(TIME),
        created_at: required(TIME),
      },
      [{ name: 'sign_in_providers_by_organisation', fields: ['organisation_id'], unique: true }],
    );
    await schema.createTable(
      'sign_in_identities',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        user_id: ownedBy('users'),
        identity_digest: required(STRING(32)),
        subject: required(STRING(255)),
        provider_email: optional(STRING(254)),
        last_proved_at: required(BIGINT),
        created_at: required(TIME),
      },
      [
        { name: 'sign_in_identities_by_digest', fields: ['organisation_id', 'identity_digest'], unique: true },
        { name: 'sign_in_identities_by_user', fields: ['user_id'], unique: true },
      ],
    );
  },
};
