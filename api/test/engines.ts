import { test } from 'vitest';

/** For a test in a `*.db.test.ts` file that MySQL would add nothing to. */
export function testOnSqlite(name, run) {
  if (!process.env.RONDA_TEST_MYSQL_URL) test(name, run);
}
