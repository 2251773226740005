import type { Database } from '#platform/db/database.ts';
import { ALWAYS, type Sql, sql } from '#platform/db/sql.ts';
import { type Audience, datasetsHiddenFrom } from '../intel/restricted.ts';

/** A condition on `threat_reports`: `reportsShownTo`, in SQL. */
export async function threatReportsShownTo(corpus: Database, audience: Audience): Promise<Sql> {
  if (!audience.isPassedOn) return ALWAYS;
  const hidden = [0, ...(await datasetsHiddenFrom(corpus, audience))];
  return sql`dataset_id NOT IN (${hidden}) AND data NOT LIKE '%"isRestricted":true%'`;
}

/** A condition on `threats`: that the audience is shown some report of it. */
export async function threatsShownTo(corpus: Database, audience: Audience): Promise<Sql> {
  if (!audience.isPassedOn) return ALWAYS;
  return sql`EXISTS (SELECT 1 FROM threat_reports WHERE threat_reports.threat_id = threats.id
    AND ${await threatReportsShownTo(corpus, audience)})`;
}
