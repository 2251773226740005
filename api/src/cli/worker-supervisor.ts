import { Worker } from 'node:worker_threads';
import type { Context } from '#platform/context.ts';
import { SECOND } from '#platform/time.ts';

const RESTART_DELAY = 5 * SECOND;
const PATIENCE_FOR_JOBS = 10 * SECOND;

/** Runs the jobs on their own thread, because `node:sqlite` blocks, and restarts it if it dies. Returns its stop. */
export function superviseWorker({ settings, log }: Context): () => Promise<void> {
  let thread: Worker;
  let exited: Promise<unknown>;
  let restart: NodeJS.Timeout | undefined;
  let isStopping = false;

  function start(): void {
    thread = new Worker(new URL('./worker-thread.ts', import.meta.url), { workerData: settings });
    thread.on('error', (error) => log.error({ error }, 'the job thread failed'));
    exited = new Promise((resolve) => thread.on('exit', resolve));
    thread.on('exit', () => {
      if (!isStopping) restart = setTimeout(start, RESTART_DELAY);
    });
  }

  start();
  return async () => {
    isStopping = true;
    clearTimeout(restart);
    thread.postMessage('stop');
    const deadline = setTimeout(() => thread.terminate(), PATIENCE_FOR_JOBS);
    await exited;
    clearTimeout(deadline);
  };
}
