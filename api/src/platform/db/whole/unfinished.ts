// Says that a restore or a key rotation has begun and not ended. Its table is outside the migrations, because a
// restore replaces all of theirs.
import { codeOf, ExplainedError, messageOf } from '../../errors.ts';
import type { Database } from '../database.ts';
import type { Sql } from '../dialect.ts';
import { sql } from '../sql.ts';
import type { Select } from './engine.ts';

export interface Unfinished {
  command: 'restore' | 'key rotate';
  detail: string;
}

export const selectIn = (db: Database): Select => db.select.bind(db);

/** For before the migrations have run. */
export function selectIfThere<Row>(select: Select, statement: Sql): Promise<Row[]> {
  return select<Row>(statement).catch((error) => {
    if (codeOf(error) === 'ER_NO_SUCH_TABLE' || messageOf(error).startsWith('no such table')) return [];
    throw error;
  });
}

/** Refuses to go on while any command but `own` is unfinished, and resolves to what `own` left. */
export async function requireFinished(select: Select, own?: Unfinished['command']): Promise<Unfinished | undefined> {
  const [left] = await selectIfThere<Unfinished>(select, sql`SELECT command, detail FROM unfinished_work`);
  if (left && left.command !== own)
    throw new ExplainedError(`\`ronda ${left.command}\` was stopped before its end; run it again to finish`);
  return left;
}

export async function markUnfinished(db: Database, { command, detail }: Unfinished): Promise<void> {
  await db.execute(sql`CREATE TABLE IF NOT EXISTS unfinished_work (command VARCHAR(16) PRIMARY KEY, detail TEXT)`);
  await db.insertNew('unfinished_work', ['command', 'detail'], [[command, detail]]);
}

export async function markFinished(db: Database): Promise<void> {
  await db.execute(sql`DROP TABLE unfinished_work`);
}
