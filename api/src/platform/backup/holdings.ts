import type { Databases } from '../db/open.ts';
import { sql } from '../db/sql.ts';
import { selectIfThere, selectIn } from '../db/whole/unfinished.ts';
import { ExplainedError } from '../errors.ts';

/** Undefined for an empty installation: what people make belongs to an organisation, and what is collected to a dataset. */
export async function holdingsOf({ db, corpus }: Databases): Promise<string | undefined> {
  if ((await selectIfThere(selectIn(db), sql`SELECT id FROM organisations LIMIT 1`)).length > 0) return 'organisations';
  const datasets = await selectIfThere(selectIn(corpus), sql`SELECT id FROM datasets LIMIT 1`);
  return datasets.length > 0 ? 'imported data' : undefined;
}

/** A command that has lost its settings, as under cron, starts an empty installation and would report success on it. */
export async function requireHoldings(databases: Databases): Promise<void> {
  if (!(await holdingsOf(databases)))
    throw new ExplainedError('this installation is empty; check RONDA_DATA_DIR and DATABASE_URL');
}
