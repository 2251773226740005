import type { Migration } from '../../schema.ts';
import { BLOB, BOOLEAN, INTEGER, id, optional, ownedBy, required, STRING, TIME } from '../columns.ts';

export const reports: Migration = {
  name: '017-reports',
  async up(schema) {
    await schema.createTable(
      'reports',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        first_day: required(STRING(10)),
        last_day: required(STRING(10)),
        locale: required(STRING(8)),
        issued_by: optional(STRING(254)),
        has_samples: required(BOOLEAN),
        size: required(INTEGER),
        sha256: required(STRING(64)),
        content: required(BLOB('medium')),
        created_at: required(TIME),
      },
      [{ name: 'reports_by_organisation', fields: ['organisation_id', 'id'] }],
    );
    await schema.createTable(
      'report_schedules',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        is_on: required(BOOLEAN),
        next_month: required(STRING(10)),
      },
      [{ name: 'report_schedules_by_organisation', fields: ['organisation_id'], unique: true }],
    );
    await schema.createTable(
      'feed_outages',
      { id: id(), source_id: required(STRING(64)), first_seen_at: required(TIME), last_seen_at: required(TIME) },
      [{ name: 'feed_outages_by_end', fields: ['last_seen_at'] }],
    );
  },
};
