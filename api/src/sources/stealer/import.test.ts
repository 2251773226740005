import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { selectRecords } from '#core/intel/record-reader.ts';
import { sql } from '#platform/db/sql.ts';
import { folderOf, zipOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { stealerLog } from '#test/stealer-logs.ts';

test('a repackaged log adds nothing, a new infection does, and no secret reaches the disk', async () => {
  await using ronda = await startInstallation();
  const log = (more) =>
    stealerLog('Vidar', {
      logins: [['https://example.com/', 'budi-uji', 'RAHASIA-1']],
      cookieValue: 'RAHASIA-2',
      ...more,
    });
  expect((await ronda.import('stealer', zipOf(log()))).counts).toMatchObject({ read: 1, added: 1 });

  const pack = folderOf({
    'a.zip': zipOf(log({ folder: '../x' })),
    'b.zip': zipOf(log({ infectedAt: new Date('2024-09-01') })),
  });
  expect((await ronda.import('stealer', pack)).counts).toMatchObject({ read: 2, added: 1, duplicate: 1 });
  expect(await selectRecords(ronda.context.corpus, sql`kind = 'device'`)).toHaveLength(2);

  const stored = readdirSync(ronda.env.RONDA_DATA_DIR, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
    .join('');
  expect([stored.includes('budi-uji'), stored.includes('RAHASIA')]).toEqual([true, false]);
});
