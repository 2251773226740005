import type { Context } from '../context.ts';
import { sql } from '../db/sql.ts';
import { removeScratchFiles } from '../files/scratch.ts';
import { DAY, fromNow, HOUR } from '../time.ts';
import { awaitedFiles } from './shared-files.ts';

/** Longer than the workers would be down unnoticed. */
const SHARED_FILE_LIFETIME = 30 * DAY;

export async function tidySharedState({ db, settings }: Context): Promise<void> {
  const now = Date.now();
  await removeScratchFiles(settings.dataDir, fromNow(-DAY), await awaitedFiles(db));
  await db.execute(sql`DELETE FROM rate_limits WHERE expires_at < ${now}`);
  await db.execute(sql`DELETE FROM leases WHERE expires_at < ${now - HOUR}`);
  await db.execute(sql`DELETE FROM shared_file_parts WHERE created_at < ${now - SHARED_FILE_LIFETIME}`);
}

/** Not a job, which one worker would run: every API and worker may have a data folder of its own. Returns its stop. */
export function tidyHourly(context: Context): () => Promise<void> {
  const tidy = (): Promise<void> =>
    tidySharedState(context).catch((error) => context.log.warn({ error }, 'tidying failed'));
  const timer = setInterval(tidy, HOUR).unref();
  return async () => clearInterval(timer);
}
