import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sessions } from '#core/access/sign-ins.ts';
import { receipts } from '#core/quota/quota.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { housekeepingJob } from './housekeeping.ts';

test('what has expired is cleared, and what has not is kept', async () => {
  await using ronda = await startInstallation();
  const { db, settings } = ronda.context;
  const { organisationId, user } = await ronda.addOrganisation('Satu');
  await sessions(db).create({ sid: 'lama', data: '{}', expires: daysAgo(1) });
  const files = [];
  for (const [fingerprint, createdAt] of [
    ['lama', daysAgo(2)],
    ['baru', new Date()],
  ]) {
    await receipts(db).create({ organisationId, fingerprint, createdAt });
    const { path } = scratchFile(settings.dataDir);
    writeFileSync(path, 'x');
    utimesSync(path, createdAt, createdAt);
    files.push(path);
  }
  await ronda.runJob(housekeepingJob);
  expect(await sessions(db).findAll()).toMatchObject([{ userId: user.id }]);
  expect(await receipts(db).findAll({ where: { organisationId } })).toMatchObject([{ fingerprint: 'baru' }]);
  expect(files.map((file) => existsSync(file))).toEqual([false, true]);
});
