import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { type Finding, type FindingCondition, findings, visibilityOf } from './findings.ts';
import { withInbox } from './inbox.ts';

// Writers only clear a finding's revision, and the next reader gives it one above all that were ever given. So however
// writes overlap, none can commit behind a reader's cursor.

/** A revision is the microsecond at which it was given, or the next free one. */
const revisionAt = (time: Date): number => time.getTime() * 1000;

async function numberChanges(db: Database, organisationId: number): Promise<void> {
  const visibility = await visibilityOf(db, organisationId);
  const waiting = { ...visibility.visible, revision: null };
  // What is hidden loses its place, so that it comes again to a reader who passed it meanwhile.
  const hidden = { ...visibility.hidden, revision: { [Op.ne]: null } };
  const isAny = async (where: FindingCondition): Promise<boolean> =>
    Boolean(await findings(db).findOne({ where, attributes: ['id'] }));
  if (!(await isAny(waiting)) && !(await isAny(hidden))) return;

  await withInbox(db, organisationId, async (inbox) => {
    await findings(db).update({ revision: null }, { where: hidden });
    const first = await findings(db).min<number | null, Finding>('id', { where: waiting });
    if (!first) return;
    const offset = Math.max(revisionAt(new Date()), (inbox.lastRevision ?? 0) + 1) - first;
    const revision = db.sequelize.literal(`id + ${offset}`);
    await findings(db).update({ revision }, { where: { ...waiting, id: { [Op.gte]: first } } });
    const lastRevision = await db.selectNumber(
      sql`SELECT MAX(revision) FROM findings WHERE organisation_id = ${organisationId}`,
    );
    await inbox.update({ lastRevision });
  });
}

/** The findings that were raised or changed after a revision, in that order, each once and as it is now. */
export async function changesAfter(
  db: Database,
  where: FindingCondition,
  revision: number,
  limit: number,
): Promise<Finding[]> {
  await numberChanges(db, where.organisationId);
  return findings(db).findAll({ where: { ...where, revision: { [Op.gt]: revision } }, order: ['revision'], limit });
}
