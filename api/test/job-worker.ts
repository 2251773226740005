// A worker process for the queue's tests. It prints a line for each job that it starts.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { JobQueue } from '#platform/jobs/job-queue.ts';
import { HOUR } from '#platform/time.ts';

const { db, log } = await openContext(readSettings());
// However long a busy machine holds it up, it loses no lock. A test that needs an old lock changes its date.
const queue = new JobQueue(db, log, { pollEvery: 25, lockLifetime: HOUR, renewEvery: 100 });
const released = process.env.JOB_AWAITS && once(process, process.env.JOB_AWAITS);
const run = async (_context, { data, signal }) => {
  process.stdout.write(`started ${data.number}\n`);
  await released;
  return sleep(Number(process.env.JOB_TAKES), undefined, { signal });
};
await queue.work({}, [{ name: 'count', run }]);
process.on('SIGTERM', () => queue.stop().then(() => process.exit()));
process.stdout.write('ready\n');
