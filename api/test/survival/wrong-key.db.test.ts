import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings } from '#platform/config/settings.ts';
import { openDatabases } from '#platform/db/open.ts';
import { createSandbox } from '#test/sandbox.ts';
import { PINNED_COMMITS, unpackInto } from '../upgrade/archive.ts';
import { storedRows } from '../upgrade/stored-rows.ts';

async function rowsAsFound(sandbox) {
  let rows;
  await openDatabases(readSettings(sandbox.env), async (databases) => {
    rows = await storedRows(databases);
    throw new Error('only looking');
  }).catch((error) => expect(error.message).toBe('only looking'));
  return rows;
}

test('a wrong or missing secret key is refused at start, before even a due migration has run', async () => {
  await using sandbox = await createSandbox();
  await unpackInto(sandbox, PINNED_COMMITS[0]);
  const before = await rowsAsFound(sandbox);

  for (const settings of [{ RONDA_SECRET_KEY: 'k'.repeat(32) }, {}]) {
    const { code, stdout, stderr } = await sandbox.run(['serve', '--only', 'api'], settings);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/secret key/) });
  }
  expect(await rowsAsFound(sandbox)).toEqual(before);
  expect(readdirSync(sandbox.env.RONDA_DATA_DIR)).not.toContain('secret.key');
});
