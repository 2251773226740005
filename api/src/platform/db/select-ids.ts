import type { Database } from './database.ts';
import { raw, type Sql, sql } from './sql.ts';

/** SQLite takes this for a comment. Without it MySQL cuts the list short. */
const WHOLE_LIST = raw('/*+ SET_VAR(group_concat_max_len = 4294967295) */');

/** The whole numbers in one column of a selection. As one string they cost a tenth of what as many rows would. */
export async function selectIds(database: Database, column: string, selection: Sql): Promise<number[]> {
  const [row] = await database.select<{ list: string | Buffer | null }>(
    sql`SELECT ${WHOLE_LIST} GROUP_CONCAT(${raw(column)}) AS list FROM (${selection}) AS found`,
  );
  return JSON.parse(`[${row?.list ?? ''}]`);
}
