import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openContext } from '#platform/context.ts';
import { jobs } from '../features/registry.ts';

{
  await using context = await openContext(workerData);
  await context.queue.work(context, jobs);
  await once(parentPort as MessagePort, 'message');
  await context.queue.stop();
}
// Ends this thread only, which Agenda's timers would keep alive.
process.exit();
