import type { Migration } from '../../schema.ts';
import { BIGINT, id, optional, ownedBy, required, SMALLINT, STRING, TEXT } from '../columns.ts';

export const exchange: Migration = {
  name: '018-exchange',
  async up(schema) {
    await schema.createTable(
      'exchange_journals',
      {
        id: id(),
        organisation_id: { ...ownedBy('organisations'), allowNull: true },
        name: required(STRING(16)),
        label: required(STRING(40)),
        uuid: required(STRING(36)),
        turn: required(BIGINT),
        last_position: required(BIGINT),
        published: required(BIGINT),
        is_ready: required(SMALLINT),
        progress: required(TEXT),
      },
      [{ name: 'exchange_journals_by_label', fields: ['label'], unique: true }],
    );
    await schema.createTable(
      'exchange_entries',
      {
        id: id(),
        journal_id: ownedBy('exchange_journals'),
        subject: optional(STRING(32)),
        standing: required(STRING(12)),
        line_key: required(STRING(100)),
        lapses_at: optional(BIGINT),
        content: required(TEXT),
        uuid: optional(STRING(36)),
        created_at: optional(BIGINT),
        position: optional(BIGINT),
        event_number: optional(BIGINT),
        event_time: optional(BIGINT),
      },
      [
        { name: 'exchange_entries_by_subject', fields: ['journal_id', 'subject'], unique: true },
        { name: 'exchange_entries_by_position', fields: ['journal_id', 'position'], unique: true },
        { name: 'exchange_entries_by_uuid', fields: ['uuid'], unique: true },
        { name: 'exchange_entries_by_standing', fields: ['journal_id', 'standing', 'line_key'] },
        { name: 'exchange_entries_by_event', fields: ['journal_id', 'event_number', 'event_time'] },
        { name: 'exchange_entries_by_lapse', fields: ['journal_id', 'lapses_at'] },
      ],
    );
  },
};
