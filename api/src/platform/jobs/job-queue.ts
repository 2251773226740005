import { setTimeout as sleep } from 'node:timers/promises';
import { Agenda, type Job } from 'agenda';
import type { Database } from '../db/database.ts';
import { outageOf } from '../db/outage.ts';
import type { Logger } from '../log.ts';
import { fromNow, MINUTE, SECOND } from '../time.ts';
import { SequelizeJobRepository } from './sequelize-repository.ts';

export interface JobKind<Context, Data = undefined> {
  name: string;
  /** Milliseconds between runs, for a job that repeats. Other jobs run when they are enqueued. */
  every?: number;
  /** A run that is cut short starts again, so it must be safe to repeat. `signal` asks it to stop early. */
  run(context: Context, job: { data: Data; signal: AbortSignal }): Promise<unknown>;
}

export interface QueueTiming {
  pollEvery: number;
  /** How long after a worker's death its jobs go to another. A live worker renews its locks. */
  lockLifetime: number;
  renewEvery: number;
}

const STOP_PATIENCE = 8 * SECOND;
const POLLS_AFTER_AN_OUTAGE = 5;
const QUIET_AFTER_A_FAILURE = 10 * SECOND;

export class JobQueue {
  readonly agenda: Agenda;
  readonly #log: Logger;
  readonly #timing: QueueTiming;
  readonly #stopping = new AbortController();
  #running = 0;
  #quietUntil = 0;

  constructor(
    database: Database,
    log: Logger,
    timing: QueueTiming = { pollEvery: SECOND, lockLifetime: MINUTE, renewEvery: 15 * SECOND },
  ) {
    this.#log = log;
    this.#timing = timing;
    const repository = new SequelizeJobRepository(database);
    const nothing = (): Promise<void> => Promise.resolve();
    this.agenda = new Agenda({
      // The database is opened and closed by its owner.
      backend: { name: 'Sequelize', repository, ownsConnection: false, connect: nothing, disconnect: nothing },
      processEvery: timing.pollEvery,
      defaultLockLifetime: timing.lockLifetime,
      // A job that is locked but waiting its turn has no one to renew the lock.
      defaultConcurrency: 1,
      defaultLockLimit: 1,
      removeOnComplete: true,
    });
    this.agenda.on('start', () => this.#running++);
    this.agenda.on('complete', () => this.#running--);
    this.agenda.on('error', (error) => this.#report(error));
    this.agenda.on('fail', (error, job) => log.error({ error, job: job.attrs.name }, 'job failed'));
  }

  async enqueue<Data>(kind: JobKind<never, Data>, data: Data): Promise<void> {
    await this.agenda.now(kind.name, data);
  }

  async work<Context>(context: Context, kinds: JobKind<Context, never>[]): Promise<void> {
    for (const kind of kinds) {
      this.agenda.define(kind.name, (job: Job) => this.#run(context, kind, job));
      if (kind.every) await this.agenda.every(kind.every, kind.name);
    }
    await this.agenda.start();
  }

  /** Asks running jobs to stop, waits a little for them, and frees those that had not started. */
  async stop(): Promise<void> {
    this.#stopping.abort(new Error('Ronda was stopped'));
    await this.agenda.stop();
    const deadline = Date.now() + STOP_PATIENCE;
    while (this.#running > 0 && Date.now() < deadline) await sleep(20);
  }

  /** In an outage every kind of job fails to be polled, every second. */
  #report(error: unknown): void {
    if (outageOf(error)) {
      if (Date.now() < this.#quietUntil) return;
      this.#quietUntil = Date.now() + QUIET_AFTER_A_FAILURE;
    }
    this.#log.error({ error }, 'job queue failed');
  }

  async #run<Context>(context: Context, kind: JobKind<Context, never>, job: Job): Promise<void> {
    const { signal } = this.#stopping;
    const lockLost = new AbortController();
    let renewed: Promise<unknown> = Promise.resolve();
    const renewal = setInterval(() => {
      renewed = renewed.then(() => job.touch()).catch((error) => lockLost.abort(error));
    }, this.#timing.renewEvery);
    try {
      await kind.run(context, { data: job.attrs.data as never, signal: AbortSignal.any([signal, lockLost.signal]) });
    } catch (error) {
      if (signal.aborted) {
        this.#log.info({ job: kind.name }, 'job stopped; it will start again');
        job.schedule(new Date());
      } else if (outageOf(error) ?? outageOf(lockLost.signal.reason)) {
        this.#log.error({ error, job: kind.name }, 'job interrupted; it will start again');
        job.schedule(fromNow(POLLS_AFTER_AN_OUTAGE * this.#timing.pollEvery));
      } else throw error;
    } finally {
      clearInterval(renewal);
      // One that arrived after the job's end would lock it again.
      await renewed;
    }
  }
}
