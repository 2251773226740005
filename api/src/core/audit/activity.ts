import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';

/** Whose log an entry goes in, and who acted. Without a user it is the command line or a job. */
export interface Actor {
  organisationId: number;
  user?: { id: number; email: string };
  ip?: string;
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

export const activity = organisationTable<Row<ActivityFields>>('activity', {
  id: column.id(),
  userId: column.number(),
  actor: column.text(),
  action: column.text(),
  details: column.json(),
  ip: column.text(),
  createdAt: column.createdAt(),
});

/** `action` names a message under `activity.actions`. Details must hold no password. */
export async function recordActivity(
  db: Database,
  { organisationId, user, ip }: Actor,
  action: string,
  details: ActivityFields['details'] = {},
): Promise<void> {
  await activity(db).create({
    organisationId,
    userId: user?.id,
    actor: user?.email,
    action,
    details,
    ip: ip?.slice(0, 64),
  });
}
