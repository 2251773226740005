import type { Migration } from '../../schema.ts';
import { chunksOf, sql } from '../../sql.ts';
import { BIGINT, BOOLEAN, optional, required, TIME } from '../columns.ts';

export const findingChanges: Migration = {
  name: '020-finding-changes',
  async up(schema) {
    await schema.extendTable('findings', { revision: optional(BIGINT), changed_at: optional(TIME) }, [
      { name: 'findings_by_revision', fields: ['organisation_id', 'revision'] },
    ]);
    await schema.extendTable('inboxes', { last_revision: optional(BIGINT) });
    await schema.extendTable('sightings', { is_restricted: { ...required(BOOLEAN), defaultValue: false } });

    const marked = await schema.database.select<{ id: number; description: unknown }>(
      sql`SELECT id, description FROM sightings WHERE description LIKE '%isRestricted%'`,
    );
    const restricted = marked.filter(
      ({ description }) =>
        (typeof description === 'string' ? JSON.parse(description) : description).evidence.isRestricted,
    );
    for (const rows of chunksOf(restricted, 500))
      await schema.database.execute(
        sql`UPDATE sightings SET is_restricted = 1 WHERE id IN (${rows.map(({ id }) => id)})`,
      );
  },
};
