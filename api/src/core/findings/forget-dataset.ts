import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';

/** In every organisation, removes a dataset's sightings, and the findings that were seen nowhere else. */
export async function forgetDataset(db: Database, datasetId: number): Promise<void> {
  for (let afterId = 0; ; ) {
    const rows = await db.select<{ id: number; findingId: number }>(sql`
      SELECT id, finding_id AS findingId FROM sightings WHERE id > ${afterId} AND dataset_id = ${datasetId} ORDER BY id LIMIT 500`);
    const last = rows.at(-1);
    if (!last) return;
    afterId = last.id;
    await db.transaction(async () => {
      await db.execute(sql`DELETE FROM sightings WHERE id IN (${rows.map((row) => row.id)})`);
      const findingIds = rows.map((row) => row.findingId);
      const stillSeen = await db.select<{ id: number }>(
        sql`SELECT finding_id AS id FROM sightings WHERE finding_id IN (${findingIds})`,
      );
      const orphans = new Set(findingIds).difference(new Set(stillSeen.map((row) => row.id)));
      await db.execute(sql`DELETE FROM findings WHERE id IN (${[...orphans]})`);
    });
  }
}
