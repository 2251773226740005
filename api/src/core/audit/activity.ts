import type { Database } from '#platform/db/database.ts';
import { appendOnlyTable, column, type Row } from '#platform/db/table.ts';
import type { ActivityAction } from '#shared/catalog/activity.ts';

/** Whose log an entry goes in, and who acted. Without a user it is the command line or a job. */
export interface Actor {
  organisationId: number;
  user?: { id: number; email: string };
  ip?: string;
  apiKey?: { name: string };
}

interface ActivityFields {
  id: number;
  organisationId: number;
  userId: number | null;
  /** The address as it was, so that the entry outlives the account. */
  actor: string | null;
  action: string;
  details: Record<string, string | number>;
  ip: string | null;
  createdAt: Date;
}

export const activity = appendOnlyTable<Row<ActivityFields>>('activity', {
  id: column.id(),
  userId: column.number(),
  actor: column.text(),
  action: column.text(),
  details: column.json(),
  ip: column.text(),
  createdAt: column.createdAt(),
});

/** Details must hold no password. */
export async function recordActivity(
  db: Database,
  { organisationId, user, ip, apiKey }: Actor,
  action: ActivityAction,
  details: ActivityFields['details'] = {},
): Promise<void> {
  await activity(db).create({
    organisationId,
    userId: user?.id,
    actor: user?.email,
    action,
    details: apiKey ? { ...details, apiKey: apiKey.name } : details,
    ip: ip?.slice(0, 64),
  });
}

/** What the operator does to an organisation goes in its log, and in that of the operator's own. */
export async function recordOperatorActivity(
  db: Database,
  operator: Actor,
  organisationId: number,
  action: ActivityAction,
  details: ActivityFields['details'],
): Promise<void> {
  for (const id of new Set([operator.organisationId, organisationId]))
    await recordActivity(db, { ...operator, organisationId: id }, action, details);
}
