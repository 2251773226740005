import type { Migration } from '../../schema.ts';
import { BIGINT, id, keyPart, optional, required, SMALLINT, STRING, TEXT } from '../columns.ts';

export const threats: Migration = {
  name: '004-threats',
  async up(schema) {
    await schema.createTable(
      'threats',
      {
        id: id(),
        fingerprint: required(STRING(32)),
        feed: required(STRING(8)),
        type: required(STRING(8)),
        value: required(TEXT),
        host_key: optional(STRING(260)),
        lists_host: required(SMALLINT),
        first_seen: required(BIGINT),
        status: required(STRING(8)),
        lapses_at: optional(BIGINT),
        later_status: required(STRING(8)),
      },
      [
        { name: 'threats_by_fingerprint', fields: ['fingerprint'], unique: true },
        { name: 'threats_by_host', fields: ['host_key', 'lists_host'] },
        {
          name: 'threats_by_time',
          fields: ['feed', 'first_seen', 'id', 'type', 'status', 'lapses_at', 'later_status'],
        },
      ],
    );
    await schema.createTable(
      'threat_reports',
      {
        id: id(),
        dataset_id: required(BIGINT),
        fingerprint: required(STRING(32)),
        threat_id: required(BIGINT),
        first_seen: required(BIGINT),
        revised_at: required(BIGINT),
        reported_at: required(BIGINT),
        data: required(TEXT),
      },
      [
        { name: 'threat_reports_by_fingerprint', fields: ['dataset_id', 'fingerprint'], unique: true },
        { name: 'threat_reports_by_threat', fields: ['threat_id'] },
        { name: 'threat_reports_by_age', fields: ['reported_at'] },
      ],
    );
    await schema.createTable('threat_labels', { label: keyPart(STRING(140)), threat_id: keyPart(BIGINT) }, [
      { name: 'threat_labels_by_threat', fields: ['threat_id', 'label'] },
    ]);
    await schema.createTable('threat_names', {
      label: keyPart(STRING(140)),
      feed: keyPart(STRING(8)),
      name: required(STRING(100)),
    });
  },
};
