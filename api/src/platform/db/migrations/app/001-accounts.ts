import type { Migration } from '../../schema.ts';
import {
  BIGINT,
  BLOB,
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
      is_suspended: required(BOOLEAN),
      require_two_factor: required(BOOLEAN),
      created_at: required(TIME),
    });
    await schema.createTable(
      'users',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        email: required(STRING(254)),
        name: required(STRING(200)),
        password_hash: optional(STRING(255)),
        role: required(STRING(16)),
        state: required(STRING(16)),
        is_operator: required(BOOLEAN),
        locale: required(STRING(8)),
        permissions: optional(JSON_VALUE),
        notifications: optional(JSON_VALUE),
        totp_key: optional(BLOB),
        totp_step: optional(BIGINT),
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
      'one_time_secrets',
      {
        id: id(),
        user_id: ownedBy('users'),
        purpose: required(STRING(32)),
        hash: required(STRING(32)),
        expires_at: optional(BIGINT),
      },
      [
        { name: 'one_time_secrets_by_hash', fields: ['hash'], unique: true },
        { name: 'one_time_secrets_by_user', fields: ['user_id'] },
      ],
    );
    await schema.createTable('spent_challenges', { nonce: keyPart(STRING(32)), expires_at: required(BIGINT) });
    await schema.createTable('plans', {
      id: id(),
      name: required(STRING(100)),
      is_default: required(BOOLEAN),
      requests: optional(BIGINT),
      limits: required(JSON_VALUE),
    });
    await schema.database.insertNew('plans', ['id', 'name', 'is_default', 'limits'], [[1, 'Standard', 1, '{}']]);
    await schema.createTable(
      'subscriptions',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        feature: required(STRING(32)),
        expires_at: optional(TIME),
        warned_days: optional(INTEGER),
      },
      [{ name: 'subscriptions_by_feature', fields: ['organisation_id', 'feature'], unique: true }],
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
        plan_id: { ...ownedBy('plans'), onDelete: 'RESTRICT' },
        warned_days: optional(INTEGER),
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
        user_id: optional(BIGINT),
        spender: required(STRING(32)),
        day: required(STRING(10)),
        action: required(STRING(32)),
        amount: required(INTEGER),
        created_at: required(TIME),
      },
      [{ name: 'quota_ledger_by_day', fields: ['organisation_id', 'day'] }],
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
