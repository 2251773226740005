import type { Migration } from '../../schema.ts';
import { BIGINT, BOOLEAN, id, JSON_VALUE, optional, ownedBy, required, STRING, TIME } from '../columns.ts';

export const findings: Migration = {
  name: '003-findings',
  async up(schema) {
    await schema.createTable(
      'watches',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        kind: required(STRING(32)),
        signature: required(STRING(32)),
        position: required(BIGINT),
        is_first_run: required(BOOLEAN),
        version: required(BIGINT),
        last_run_at: optional(TIME),
      },
      [{ name: 'watches_by_kind', fields: ['organisation_id', 'kind'], unique: true }],
    );
    await schema.createTable(
      'findings',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        fingerprint: required(STRING(32)),
        kind: required(STRING(32)),
        severity: required(STRING(16)),
        status: required(STRING(16)),
        subject: required(STRING(512)),
        reasons: required(JSON_VALUE),
        evidence: required(JSON_VALUE),
        claim_id: optional(BIGINT),
        is_historical: required(BOOLEAN),
        is_sample: required(BOOLEAN),
        pending_notice: optional(STRING(16)),
        happened_at: required(TIME),
        created_at: required(TIME),
      },
      [
        { name: 'findings_by_fingerprint', fields: ['organisation_id', 'fingerprint'], unique: true },
        { name: 'findings_by_organisation', fields: ['organisation_id', 'id'] },
        { name: 'findings_by_status', fields: ['organisation_id', 'status', 'severity', 'claim_id'] },
        { name: 'findings_by_notice', fields: ['organisation_id', 'pending_notice'] },
      ],
    );
    await schema.createTable(
      'sightings',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        finding_id: ownedBy('findings'),
        dataset_id: required(BIGINT),
        source: required(JSON_VALUE),
        variant: required(STRING(32)),
        description: required(JSON_VALUE),
        seen_at: required(TIME),
      },
      [{ name: 'sightings_by_finding', fields: ['finding_id', 'dataset_id', 'variant'], unique: true }],
    );
  },
};
