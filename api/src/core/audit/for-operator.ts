import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { ActivityAction } from '#shared/catalog/activity.ts';
import { users } from '../access/users.ts';
import { recordActivity } from './activity.ts';

/** What a command does to the whole installation goes in the operator's log, once there is an operator. */
export async function recordForOperator(
  db: Database,
  action: ActivityAction,
  details: Record<string, string | number> = {},
): Promise<void> {
  const operator = await users(db).findOne({ where: { isOperator: true, organisationId: ANY_ORGANISATION } });
  if (operator) await recordActivity(db, { organisationId: operator.organisationId }, action, details);
}
