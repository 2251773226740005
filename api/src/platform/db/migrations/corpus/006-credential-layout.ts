import type { Migration } from '../../schema.ts';
import { raw, sql } from '../../sql.ts';
import { BIGINT, INTEGER, keyPart, required, STRING } from '../columns.ts';

export const credentialLayout: Migration = {
  name: '006-credential-layout',
  async up(schema) {
    const { database } = schema;
    await schema.createTable('host_counts', {
      host_id: keyPart(INTEGER),
      side: keyPart(STRING(5)),
      dataset_id: keyPart(INTEGER),
      total: required(BIGINT),
    });
    await database.execute(sql`DELETE FROM host_counts`);
    for (const side of ['email', 'site']) {
      const host = raw(`${side}_host_id`);
      await database.execute(sql`
        INSERT INTO host_counts (host_id, side, dataset_id, total)
        SELECT ${host}, ${side}, dataset_id, SUM(total) FROM credential_counts WHERE ${host} > 0 GROUP BY ${host}, dataset_id`);
    }
    const queries = database.sequelize.getQueryInterface();
    const indexes = (await queries.showIndex('credential_counts')) as { name: string }[];
    if (indexes.some(({ name }) => name === 'credential_counts_by_site'))
      await queries.removeIndex('credential_counts', 'credential_counts_by_site');
  },
};
