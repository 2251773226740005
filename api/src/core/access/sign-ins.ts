import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';

export interface SignInFacts {
  ip: string;
  userAgent: string;
  startedAt: number;
}

export const sessions = table<Row<{ sid: string; userId: number | null; data: string; expires: Date }>>('sessions', {
  sid: { type: column.text(), primaryKey: true },
  userId: column.number(),
  data: column.text(),
  expires: column.time(),
});

/** Ends every way in which these users are signed in, at once. */
export async function endSignIns(db: Database, userIds: number[], exceptSessionId = ''): Promise<void> {
  await sessions(db).destroy({ where: { userId: userIds, sid: { [Op.ne]: exceptSessionId } } });
}
