// Watches and scans date what they do by the clock. These move the sample story's findings, and no others, into the past.
import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { MINUTE } from '#platform/time.ts';
import type { Dataset } from '../intel/datasets.ts';
import { type FindingCondition, findings, sightings } from './findings.ts';
import { withInbox } from './inbox.ts';
import { HISTORICAL_AFTER } from './raise.ts';

const TIME_TO_FIND = 25 * MINUTE;

/** Sets each time of these rows that is later than `at` to `at`. */
function pullBack(db: Database, ids: number[], at: Date): Promise<unknown> {
  const time = db.dialect.writeTime(at);
  const statements = [
    sql`UPDATE findings SET created_at = ${time} WHERE id IN (${ids}) AND created_at > ${time}`,
    sql`UPDATE findings SET happened_at = ${time} WHERE id IN (${ids}) AND happened_at > ${time}`,
    sql`UPDATE findings SET closed_at = ${time}, fixed_at = ${time} WHERE id IN (${ids}) AND fixed_at > ${time}`,
    sql`UPDATE finding_events SET created_at = ${time} WHERE finding_id IN (${ids}) AND created_at > ${time}`,
    sql`UPDATE sightings SET seen_at = ${time} WHERE finding_id IN (${ids}) AND seen_at > ${time}`,
  ];
  return db.transaction(async () => {
    for (const statement of statements) await db.execute(statement);
  });
}

/** What a check has just done to these findings was done at `at`. Call it after each check, oldest first. */
export async function backdateCheck(db: Database, where: FindingCondition, at: Date): Promise<void> {
  const rows = await findings(db).findAll({ where: { ...where, isSample: true }, attributes: ['id'], raw: true });
  const ids = rows.map(({ id }) => id);
  if (ids.length > 0) await pullBack(db, ids, at);
}

/** What the watches have raised `since` was found soon after it happened, or else when its source first came. */
export function backdateWatched(db: Database, organisationId: number, since: Date, from: Dataset[]): Promise<void> {
  const arrivals = new Map(from.map(({ id, createdAt }) => [id, createdAt.getTime()]));
  return withInbox(db, organisationId, async () => {
    const raised = await findings(db).findAll({
      where: { organisationId, isSample: true, createdAt: { [Op.gte]: since } },
      attributes: ['id', 'happenedAt', 'createdAt'],
    });
    const seen = await sightings(db).findAll({
      where: { organisationId, findingId: raised.map(({ id }) => id) },
      attributes: ['findingId', 'datasetId'],
      raw: true,
    });
    const byFinding = Map.groupBy(seen, ({ findingId }) => findingId);
    for (const { id, happenedAt, createdAt } of raised) {
      const sources = (byFinding.get(id) ?? []).map(({ datasetId }) => arrivals.get(datasetId) ?? Number(createdAt));
      const foundAt = Math.max(Number(happenedAt), Math.min(...sources)) + TIME_TO_FIND;
      if (foundAt >= Number(createdAt)) continue;
      const time = db.dialect.writeTime(new Date(foundAt));
      const isHistorical = Number(foundAt - Number(happenedAt) > HISTORICAL_AFTER);
      await db.execute(sql`UPDATE findings SET created_at = ${time}, is_historical = ${isHistorical} WHERE id = ${id}`);
      await db.execute(sql`UPDATE sightings SET seen_at = ${time} WHERE finding_id = ${id}`);
    }
  });
}
