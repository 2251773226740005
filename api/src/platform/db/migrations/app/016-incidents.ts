import type { Migration } from '../../schema.ts';
import { BIGINT, BOOLEAN, id, JSON_VALUE, optional, ownedBy, required, STRING, TEXT, TIME } from '../columns.ts';

export const incidents: Migration = {
  name: '016-incidents',
  async up(schema) {
    await schema.createTable(
      'incident_profiles',
      { id: id(), organisation_id: ownedBy('organisations'), facts: required(JSON_VALUE) },
      [{ name: 'incident_profiles_by_organisation', fields: ['organisation_id'], unique: true }],
    );
    await schema.createTable(
      'incidents',
      {
        id: id(),
        organisation_id: ownedBy('organisations'),
        title: required(STRING(200)),
        severity: required(STRING(8)),
        status: required(STRING(16)),
        known_at: required(TIME),
        occurred_on: optional(STRING(10)),
        people_count: optional(BIGINT),
        data_classes: optional(JSON_VALUE),
        is_sample: required(BOOLEAN),
        closed_at: optional(TIME),
        created_at: required(TIME),
      },
      [{ name: 'incidents_by_known_at', fields: ['organisation_id', 'known_at'] }],
    );
    const partOfIncident = (): Record<string, ReturnType<typeof id>> => ({
      id: id(),
      organisation_id: ownedBy('organisations'),
      incident_id: ownedBy('incidents'),
    });
    await schema.createTable('incident_findings', { ...partOfIncident(), finding_id: ownedBy('findings') }, [
      { name: 'incident_findings_once', fields: ['incident_id', 'finding_id'], unique: true },
      { name: 'incident_findings_by_finding', fields: ['finding_id'] },
    ]);
    await schema.createTable(
      'incident_entries',
      {
        ...partOfIncident(),
        kind: required(STRING(16)),
        happened_at: required(TIME),
        actor: optional(STRING(300)),
        text: required(JSON_VALUE),
        details: required(JSON_VALUE),
        created_at: required(TIME),
      },
      [{ name: 'incident_entries_by_incident', fields: ['incident_id'] }],
    );
    await schema.createTable(
      'incident_notices',
      {
        ...partOfIncident(),
        duty: required(STRING(16)),
        own_due_at: optional(TIME),
        due_reason: optional(TEXT),
        waived_reason: optional(TEXT),
        sent_at: optional(TIME),
        sending: optional(JSON_VALUE),
        letters: optional(JSON_VALUE),
        reminded_for: optional(TIME),
        reminded_stage: optional(BIGINT),
      },
      [
        { name: 'incident_notices_once', fields: ['incident_id', 'duty'], unique: true },
        { name: 'incident_notices_by_sent_at', fields: ['sent_at', 'organisation_id'] },
      ],
    );
    await schema.createTable(
      'incident_texts',
      {
        ...partOfIncident(),
        name: required(STRING(40)),
        locale: required(STRING(2)),
        text: optional(TEXT),
        version: required(BIGINT),
        basis: optional(STRING(64)),
        editor: required(STRING(300)),
        edited_at: required(TIME),
      },
      [{ name: 'incident_texts_once', fields: ['incident_id', 'name', 'locale'], unique: true }],
    );
  },
};
