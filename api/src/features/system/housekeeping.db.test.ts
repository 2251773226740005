import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sessions } from '#core/access/sign-ins.ts';
import { receipts } from '#core/quota/quota.ts';
import { tidySharedState } from '#platform/cluster/tidy.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { jobs } from '#platform/jobs/job-table.ts';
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

test('an upload outlasts any wait for a worker, and its file goes when its job has failed', async () => {
  await using ronda = await startInstallation();
  const { context } = ronda;
  const { path } = scratchFile(context.settings.dataDir);
  writeFileSync(path, 'x');
  utimesSync(path, daysAgo(5), daysAgo(5));
  await context.queue.enqueue({ name: 'import upload' }, { path });
  const isKeptWhen = async (state) => {
    await jobs(context.db).update(state, { where: {} });
    await ronda.runJob(housekeepingJob);
    await tidySharedState(context);
    return existsSync(path);
  };
  expect(await isKeptWhen({ nextRunAt: daysAgo(5) })).toBe(true);
  expect(await isKeptWhen({ nextRunAt: null, lockedAt: daysAgo(5) })).toBe(true);
  expect(await isKeptWhen({ lockedAt: null, failedAt: new Date() })).toBe(false);
});
