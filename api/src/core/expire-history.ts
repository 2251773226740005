import type { Database } from '#platform/db/database.ts';
import { raw, type Sql, sql } from '#platform/db/sql.ts';
import type { HistoryKind } from '#shared/catalog/retention.ts';

const ROWS_PER_STEP = 500;

type Rule = [table: string, isOld: (time: Sql) => Sql];

const madeBefore = (time: Sql): Sql => sql`created_at < ${time}`;
const closedBefore = (time: Sql): Sql => sql`closed_at < ${time}`;
const inNoIncident = sql`NOT EXISTS (SELECT 1 FROM incident_findings WHERE finding_id = findings.id)`;

// By table, because the models of the logs refuse to delete. What belongs to a row goes with it.
const rules: Record<HistoryKind, Rule[]> = {
  finding: [['findings', (time) => sql`${closedBefore(time)} AND ${inNoIncident}`]],
  incident: [['incidents', closedBefore]],
  report: [
    ['reports', madeBefore],
    ['feed_outages', (time) => sql`last_seen_at < ${time}`],
  ],
  broadcast: [['broadcasts', madeBefore]],
  activity: [
    ['activity', madeBefore],
    ['lookalike_events', madeBefore],
  ],
  usage: [['quota_ledger', madeBefore]],
};

/** In every organisation, in short steps. */
export async function expireHistory(db: Database, kind: HistoryKind, before: Date, signal: AbortSignal): Promise<void> {
  for (const [table, rule] of rules[kind]) {
    const isOld = rule(raw(db.sequelize.escape(before)));
    for (let after = 0; ; ) {
      signal.throwIfAborted();
      const rows = await db.select<{ id: number }>(
        sql`SELECT id FROM ${raw(table)} WHERE id > ${after} AND ${isOld} ORDER BY id LIMIT ${ROWS_PER_STEP}`,
      );
      const ids = rows.map(({ id }) => id);
      if (ids.length === 0) break;
      // Asked again, because a finding may have been opened since.
      await db.execute(sql`DELETE FROM ${raw(table)} WHERE id IN (${ids}) AND ${isOld}`);
      after = Math.max(...ids);
    }
  }
}
