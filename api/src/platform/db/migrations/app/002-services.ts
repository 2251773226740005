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
  STRING,
  TEXT,
  TIME,
} from '../columns.ts';

export const services: Migration = {
  name: '002-services',
  async up(schema) {
    await schema.createTable('installation', { name: keyPart(STRING(64)), value: required(TEXT) });
    await schema.createTable(
      'jobs',
      {
        id: id(),
        name: required(STRING(100)),
        unique_key: optional(STRING(32)),
        priority: required(INTEGER),
        disabled: required(BOOLEAN),
        next_run_at: optional(TIME),
        locked_at: optional(TIME),
        lock_owner: optional(STRING(32)),
        last_run_at: optional(TIME),
        last_finished_at: optional(TIME),
        failed_at: optional(TIME),
        fail_count: optional(INTEGER),
        fail_reason: optional(TEXT),
        progress: optional(INTEGER),
        definition: required(JSON_VALUE),
      },
      [
        { name: 'jobs_by_unique_key', fields: ['unique_key'], unique: true },
        { name: 'jobs_by_next_run', fields: ['name', 'next_run_at'] },
      ],
    );
    await schema.createTable(
      'outbox',
      {
        id: id(),
        organisation_id: optional(BIGINT),
        kind: required(STRING(32)),
        recipient: required(STRING(254)),
        message_id: required(STRING(64)),
        content: required(BLOB('medium')),
        status: required(STRING(16)),
        attempts: required(INTEGER),
        next_attempt_at: required(TIME),
        last_error: optional(TEXT),
        sent_at: optional(TIME),
        created_at: required(TIME),
      },
      [{ name: 'outbox_by_next_attempt', fields: ['status', 'next_attempt_at'] }],
    );
    await schema.createTable(
      'feeds',
      {
        id: id(),
        source_id: required(STRING(64)),
        enabled: required(BOOLEAN),
        sealed_url: optional(BLOB),
        sealed_key: optional(BLOB),
        sealed_targets: optional(BLOB('medium')),
        next_run_at: optional(TIME),
        earliest_run_at: optional(TIME),
        failures: optional(INTEGER),
      },
      [{ name: 'feeds_by_source', fields: ['source_id'], unique: true }],
    );
  },
};
