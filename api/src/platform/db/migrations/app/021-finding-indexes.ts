import type { Migration } from '../../schema.ts';

/** Without these, the overview reads every finding to count the few of a kind, the overdue and the reader's own. */
export const findingIndexes: Migration = {
  name: '021-finding-indexes',
  up: (schema) =>
    schema.extendTable('findings', {}, [
      { name: 'findings_by_kind', fields: ['organisation_id', 'kind'] },
      { name: 'findings_by_due', fields: ['organisation_id', 'due_on'] },
      { name: 'findings_by_assignee', fields: ['organisation_id', 'assignee_id'] },
    ]),
};
