import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { jobs } from './job-table.ts';
import { SequelizeJobRepository } from './sequelize-repository.ts';

const WORKER = fileURLToPath(import.meta.resolve('#test/job-worker.ts'));
const COUNT = { name: 'count' };
const PATIENTLY = { timeout: 150_000 };

const startedBy = (worker) => [...worker.output.stdout.matchAll(/started (\d+)/g)].map((match) => Number(match[1]));
const jobsLeft = (ronda) => jobs(ronda.context.db).count();

test('two workers share the jobs, and run each once', async () => {
  await using ronda = await startInstallation();
  const workers = await Promise.all([1, 2].map(() => ronda.start([WORKER], { JOB_TAKES: '15', JOB_AWAITS: 'SIGHUP' })));
  const numbers = Array.from({ length: 60 }, (_, index) => index);
  for (const number of numbers) await ronda.context.queue.enqueue(COUNT, { number });
  // Each is held in its first job. Nothing else keeps the quicker one from winning them all.
  await expect.poll(() => workers.map((worker) => startedBy(worker).length), PATIENTLY).toEqual([1, 1]);
  for (const { pid } of workers) process.kill(pid, 'SIGHUP');
  await expect.poll(() => jobsLeft(ronda), PATIENTLY).toBe(0);
  await expect.poll(() => workers.flatMap(startedBy).sort((a, b) => a - b), PATIENTLY).toEqual(numbers);
});

test('a live worker keeps its lock past the lifetime; when it dies, another takes the job', async () => {
  await using ronda = await startInstallation();
  const doomed = await ronda.start([WORKER], { JOB_TAKES: '600000' });
  await ronda.context.queue.enqueue(COUNT, { number: 7 });
  await expect.poll(() => startedBy(doomed), PATIENTLY).toEqual([7]);
  const job = await jobs(ronda.context.db).findOne();
  const ageLock = () => jobs(ronda.context.db).update({ lockedAt: daysAgo(1) }, { where: { id: job.id } });
  await ageLock();
  await expect.poll(async () => (await job.reload()).lockedAt >= job.lastRunAt, PATIENTLY).toBe(true);
  // It passes over the older job, and takes this one.
  await ronda.context.queue.enqueue(COUNT, { number: 8 });
  const heir = await ronda.start([WORKER], { JOB_TAKES: '0' });
  await expect.poll(() => jobsLeft(ronda), PATIENTLY).toBe(1);

  await doomed.stop('SIGKILL');
  // Again each time, because the dead worker's last renewal may still be on its way.
  await expect.poll(() => ageLock().then(() => startedBy(heir)), PATIENTLY).toContain(7);
  await expect.poll(() => jobsLeft(ronda), PATIENTLY).toBe(0);
  expect(startedBy(heir)).toEqual([8, 7]);
});

test('a worker that is asked to stop hands its job back, unlocked and due', async () => {
  await using ronda = await startInstallation();
  const worker = await ronda.start([WORKER], { JOB_TAKES: '600000' });
  await ronda.context.queue.enqueue(COUNT, { number: 7 });
  await expect.poll(() => startedBy(worker), PATIENTLY).toEqual([7]);
  expect(await worker.stop()).toBe(0);
  expect(await jobs(ronda.context.db).findAll()).toMatchObject([
    { lockedAt: null, failedAt: null, nextRunAt: expect.any(Date) },
  ]);
});

test('a repeating job has one row, and declaring it again keeps its next run', async () => {
  await using ronda = await startInstallation();
  const { db, queue } = ronda.context;
  await Promise.all([1, 2, 3].map(() => queue.agenda.every(60_000, 'tick')));
  const nextRunAt = new Date('2099-01-01T00:00:00.123Z');
  await jobs(db).update({ nextRunAt }, { where: { name: 'tick' } });
  await queue.agenda.every(60_000, 'tick');
  expect(await jobs(db).findAll()).toMatchObject([{ nextRunAt }]);
});

test('an abandoned repeating job is due at once, and its old worker can no longer write', async () => {
  await using ronda = await startInstallation();
  const [stalled, heir] = [1, 2].map(() => new SequelizeJobRepository(ronda.context.db));
  await ronda.context.queue.agenda.every(60_000, 'tick');
  const soon = new Date(Date.now() + 5000);
  const job = await stalled.getNextJobToRun('tick', soon, new Date(0));
  await stalled.saveJobState({ ...job, nextRunAt: new Date('2099-01-01') });
  expect(await heir.getNextJobToRun('tick', soon, new Date(0))).toBeUndefined();
  expect((await heir.getNextJobToRun('tick', soon, soon)).nextRunAt.getTime()).toBeLessThanOrEqual(Date.now());
  await expect(stalled.saveJobState({ ...job, lockedAt: undefined })).rejects.toThrow('taken it over');
});

test('jobs can be listed, made unique, disabled and removed through Agenda', async () => {
  await using ronda = await startInstallation();
  const { agenda } = ronda.context.queue;
  for (const id of [1, 1, 2])
    await agenda.create('scan', { id }).unique({ 'data.id': id }).schedule('in 1 hour').save();
  await agenda.now('other');
  expect(await agenda.disable({ name: 'scan', data: { id: 2 } })).toBe(1);
  expect(await agenda.getJobsOverview()).toMatchObject([
    { name: 'scan', total: 2, scheduled: 1, paused: 1 },
    { name: 'other', total: 1 },
  ]);
  expect((await agenda.queryJobs({ search: 'SCA', state: 'paused' })).jobs).toMatchObject([{ data: { id: 2 } }]);
  expect([
    await agenda.cancel({}),
    await agenda.cancel({ notNames: ['scan'] }),
    await agenda.db.purgeAllJobs(),
  ]).toEqual([0, 1, 2]);
});
