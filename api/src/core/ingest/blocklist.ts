import type { Database } from '#platform/db/database.ts';

/** Returns a test for whether the operator has forbidden fetching an address. */
export async function loadBlocklist(_db: Database): Promise<(url: URL) => boolean> {
  return () => false;
}
