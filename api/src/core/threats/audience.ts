import type { Database } from '#platform/db/database.ts';
import { ALWAYS, type Sql, sql } from '#platform/db/sql.ts';
import { type Audience, restrictedDatasetIds } from '../intel/restricted.ts';

/** A condition on `threats`: for an answer that leaves Ronda, that some report of it may be passed on. */
export async function threatsShownTo(corpus: Database, { isPassedOn }: Audience): Promise<Sql> {
  if (!isPassedOn) return ALWAYS;
  return sql`EXISTS (SELECT 1 FROM threat_reports WHERE threat_reports.threat_id = threats.id
    AND dataset_id NOT IN (${[0, ...(await restrictedDatasetIds(corpus))]}) AND data NOT LIKE '%"isRestricted":true%')`;
}
