import { Op } from 'sequelize';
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
  required,
  SMALLINT,
  STRING,
  TEXT,
  TIME,
} from '../columns.ts';

export const intelligence: Migration = {
  name: '001-intelligence',
  async up(schema) {
    await schema.createTable('corpus_clock', { id: keyPart(INTEGER), revision: required(BIGINT) });
    await schema.database.insertNew('corpus_clock', ['id', 'revision'], [[1, 0]]);

    await schema.createTable(
      'datasets',
      {
        id: id(),
        format: required(STRING(32)),
        kind: required(STRING(16)),
        name: required(STRING(200)),
        attribution_url: optional(STRING(255)),
        breach_date: optional(TIME),
        details: optional(TEXT),
        data_classes: optional(JSON_VALUE),
        allows_originals: required(BOOLEAN),
        is_restricted: required(BOOLEAN),
        is_public: required(BOOLEAN),
        is_sample: required(BOOLEAN),
        status: required(STRING(16)),
        size: required(BIGINT),
        first_credential_id: optional(BIGINT),
        last_credential_id: optional(BIGINT),
        fetch_cursor: optional(JSON_VALUE),
        rewound_at: optional(TIME),
        incomplete_files: optional(JSON_VALUE),
        checkpoints: optional(JSON_VALUE),
        is_cancelled: required(BOOLEAN),
        last_run: optional(JSON_VALUE),
        last_error: optional(TEXT),
        last_success_at: optional(TIME),
        changed_at: optional(TIME),
        active_at: required(TIME),
        created_at: required(TIME),
      },
      [{ name: 'datasets_by_name', fields: ['format', 'kind', 'name', 'is_sample'], unique: true }],
    );

    await schema.createTable(
      'records',
      {
        id: id(),
        dataset_id: required(BIGINT),
        kind: required(STRING(16)),
        fingerprint: required(STRING(32)),
        revision: required(BIGINT),
        happened_at: required(BIGINT),
        revised_at: required(BIGINT),
        arrived_at: required(BIGINT),
        data: required('MEDIUMTEXT'),
      },
      [
        { name: 'records_by_fingerprint', fields: ['dataset_id', 'fingerprint'], unique: true },
        { name: 'records_by_revision', fields: ['revision'] },
        { name: 'records_by_time', fields: ['kind', 'happened_at'] },
      ],
    );
    await schema.createTable(
      'record_indicators',
      { type: keyPart(STRING(16)), value: keyPart(STRING(255)), record_id: keyPart(BIGINT) },
      [{ name: 'record_indicators_by_record', fields: ['record_id'] }],
    );
    await schema.createTextIndex('record_text');

    await schema.createTable('hosts', { id: id(), host_key: required(STRING(260)), family: required(INTEGER) }, [
      { name: 'hosts_by_key', fields: ['host_key'], unique: true },
    ]);
    await schema.createTable(
      'credentials',
      {
        id: id(),
        dataset_id: required(INTEGER),
        login: required(STRING(254)),
        login_hash: required(BIGINT),
        fingerprint: required(BIGINT),
        secret: required(BLOB),
        secret_hash: required(BIGINT),
        secret_kind: required(SMALLINT),
        url: optional(TEXT),
        email_host_id: required(INTEGER),
        email_family: optional(INTEGER),
        site_host_id: required(INTEGER),
        site_family: optional(INTEGER),
        record_id: optional(BIGINT),
        arrived_at: required(BIGINT),
      },
      [
        { name: 'credentials_by_login', fields: ['login_hash', 'fingerprint', 'dataset_id'], unique: true },
        { name: 'credentials_by_record', fields: ['record_id'], where: { record_id: { [Op.ne]: null } } },
        { name: 'credentials_by_secret', fields: ['secret_hash'] },
        { name: 'credentials_by_email', fields: ['email_family'], where: { email_family: { [Op.ne]: null } } },
        { name: 'credentials_by_site', fields: ['site_family'], where: { site_family: { [Op.ne]: null } } },
      ],
    );
    await schema.createTable(
      'credential_counts',
      {
        email_host_id: keyPart(INTEGER),
        site_host_id: keyPart(INTEGER),
        dataset_id: keyPart(INTEGER),
        total: required(BIGINT),
      },
      [{ name: 'credential_counts_by_site', fields: ['site_host_id'] }],
    );
  },
};
