import type { Migration } from '../../schema.ts';
import {
  BIGINT,
  BOOLEAN,
  INTEGER,
  id,
  JSON_VALUE,
  keyPart,
  optional,
  ownedBy,
  required,
  STRING,
  TEXT,
  TIME,
} from '../columns.ts';

export const accounts: Migration = {
  name: '001-accounts',
  async up(schema) {
    await schema.createTable('organisations', {
      id: id(),
      name: required(STRING(200)),
      brands: required(JSON_VALUE),
      time_zone: required(STRING(64)),
      may_unmask: required(BOOLEAN),
      created_at: required(TIME),
    });
    await schema.createTable(
      'users',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        email: required(STRING(254)),
        name: required(STRING(200)),
        password_hash: required(STRING(255)),
        role: required(STRING(16)),
        state: required(STRING(16)),
        is_operator: required(BOOLEAN),
        locale: required(STRING(8)),
        failed_sign_ins: required(INTEGER),
        blocked_until: optional(TIME),
        created_at: required(TIME),
      },
      [
        { name: 'users_by_email', fields: ['email'], unique: true },
        { name: 'users_by_organisation', fields: ['organisation_id'] },
      ],
    );
    await schema.createTable(
      'sessions',
      { sid: keyPart(STRING(64)), user_id: optional(BIGINT), data: required(TEXT), expires: required(TIME) },
      [
        { name: 'sessions_by_user', fields: ['user_id'] },
        { name: 'sessions_by_expiry', fields: ['expires'] },
      ],
    );
    await schema.createTable(
      'claims',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        kind: required(STRING(16)),
        value: required(STRING(253)),
        token: required(STRING(64)),
        status: required(STRING(16)),
        method: optional(STRING(16)),
        verified_at: optional(TIME),
        missing_since: optional(TIME),
        created_at: required(TIME),
      },
      [{ name: 'claims_by_value', fields: ['organisation_id', 'kind', 'value'], unique: true }],
    );
    await schema.createTable(
      'quotas',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        total: optional(BIGINT),
        used: required(BIGINT),
        expires_at: optional(TIME),
      },
      [{ name: 'quotas_by_organisation', fields: ['organisation_id'], unique: true }],
    );
    await schema.createTable(
      'quota_ledger',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        user_id: required(BIGINT),
        action: required(STRING(32)),
        amount: required(INTEGER),
        created_at: required(TIME),
      },
      [{ name: 'quota_ledger_by_organisation', fields: ['organisation_id', 'id'] }],
    );
    await schema.createTable(
      'quota_receipts',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        fingerprint: required(STRING(32)),
        created_at: required(TIME),
      },
      [{ name: 'quota_receipts_by_fingerprint', fields: ['organisation_id', 'fingerprint'], unique: true }],
    );
    await schema.createTable(
      'activity',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        user_id: optional(BIGINT),
        actor: optional(STRING(254)),
        action: required(STRING(64)),
        details: required(JSON_VALUE),
        ip: optional(STRING(64)),
        created_at: required(TIME),
      },
      [{ name: 'activity_by_organisation', fields: ['organisation_id', 'id'] }],
    );
  },
};
