import { isDeepStrictEqual } from 'node:util';
import {
  computeJobState,
  type JobParameters,
  type JobRepository,
  type JobsOverview,
  type JobsQueryOptions,
  type JobsResult,
  type RemoveJobsOptions,
} from 'agenda';
import { type ModelStatic, Op, type OrderItem, UniqueConstraintError, type WhereOptions } from 'sequelize';
import { digest, randomToken } from '../crypto/tokens.ts';
import type { Database } from '../db/database.ts';
import { outageOf } from '../db/outage.ts';
import { definitionOf, type JobFields, type JobRow, jobs, stateOf, toParameters } from './job-table.ts';

type Filter = RemoveJobsOptions & Pick<JobsQueryOptions, 'search' | 'includeDisabled'>;

const UNLOCKED = { lockedAt: null, lockOwner: null };
const NO_JOBS = { total: 0, running: 0, scheduled: 0, queued: 0, completed: 0, failed: 0, repeating: 0, paused: 0 };

function includesData(actual: unknown, wanted: unknown): boolean {
  if (typeof wanted !== 'object' || wanted === null) return isDeepStrictEqual(actual, wanted);
  return Object.entries(wanted).every(([key, value]) => includesData(Object(actual)[key], value));
}

function uniqueKeyOf({ type, name, unique }: JobParameters): string | null {
  if (type === 'single') return digest(name);
  return unique ? digest(name, Object.entries(unique).sort()) : null;
}

/** Agenda's storage on any Sequelize dialect. A lock is taken by a conditional UPDATE, so one worker wins it. */
export class SequelizeJobRepository implements JobRepository {
  readonly #jobs: ModelStatic<JobRow>;
  readonly #owner = randomToken(16);
  /** Jobs whose lock an outage kept this worker from giving back. */
  readonly #stranded: number[] = [];

  constructor(database: Database) {
    this.#jobs = jobs(database);
  }

  async connect(): Promise<void> {
    await this.#jobs.sequelize?.authenticate();
  }

  async queryJobs({ state, sort = {}, skip = 0, limit, ...filter }: JobsQueryOptions = {}): Promise<JobsResult> {
    const order = Object.entries(sort).map(
      ([field, direction]): OrderItem => [field === 'data' ? 'definition' : field, direction],
    );
    const matching = (await this.#find(filter, order))
      .map(toParameters)
      .map((job) => ({ ...job, state: job.disabled ? ('paused' as const) : computeJobState(job) }))
      .filter((job) => !state || job.state === state);
    return { jobs: matching.slice(skip, limit ? skip + limit : undefined), total: matching.length };
  }

  async getJobsOverview(): Promise<JobsOverview[]> {
    const byName = new Map<string, JobsOverview>();
    for (const { name, state } of (await this.queryJobs()).jobs) {
      const overview = byName.get(name) ?? { name, ...NO_JOBS };
      byName.set(name, { ...overview, total: overview.total + 1, [state]: overview[state] + 1 });
    }
    return [...byName.values()];
  }

  async getDistinctJobNames(): Promise<string[]> {
    return (await this.#jobs.findAll({ attributes: ['name'], group: 'name' })).map((row) => row.name);
  }

  async getJobById(id: string): Promise<JobParameters | null> {
    const [row] = await this.#find({ id });
    return row ? toParameters(row) : null;
  }

  getQueueSize(): Promise<number> {
    return this.#jobs.count({ where: { nextRunAt: { [Op.lt]: new Date() } } });
  }

  async saveJob<Data>(job: JobParameters<Data>): Promise<JobParameters<Data>> {
    if (job.uniqueOpts?.debounce) throw new Error('this backend does not debounce jobs');
    const { name, priority, disabled = false } = job;
    const fields = { name, priority, disabled, definition: definitionOf(job), nextRunAt: job.nextRunAt ?? null };
    if (job._id) {
      await this.#jobs.update(fields, { where: { id: Number(job._id) } });
      return job;
    }

    const uniqueKey = uniqueKeyOf(job);
    const existing = uniqueKey && (await this.#jobs.findOne({ where: { uniqueKey } }));
    if (!existing) {
      try {
        return toParameters(await this.#jobs.create({ ...fields, uniqueKey })) as JobParameters<Data>;
      } catch (error) {
        if (error instanceof UniqueConstraintError) return this.saveJob(job);
        throw error;
      }
    }
    if (!job.uniqueOpts?.insertOnly) {
      // Declaring a repeating job again, as each start does, must not move its next run.
      const keepsSchedule = job.type === 'single' && existing.definition.repeatInterval === job.repeatInterval;
      await existing.update(keepsSchedule ? { ...fields, nextRunAt: existing.nextRunAt } : fields);
    }
    return toParameters(existing) as JobParameters<Data>;
  }

  async saveJobState(job: JobParameters): Promise<void> {
    // A worker that stalled past its lock must not overwrite the one that took over.
    const id = Number(job._id);
    const where = { id, [Op.or]: [{ lockOwner: this.#owner }, { lockOwner: null }] };
    const state = { ...stateOf(job), lockOwner: job.lockedAt ? this.#owner : null };
    const [saved] = await this.#jobs.update(state, { where }).catch((error) => {
      const isStillRunning = job.lockedAt && job.lastRunAt && job.lockedAt > job.lastRunAt;
      if (!isStillRunning) this.#stranded.push(id);
      throw error;
    });
    if (saved === 0) throw new Error(`job ${job.name} was removed, or another worker has taken it over`);
  }

  lockJob(job: JobParameters): Promise<JobParameters | undefined> {
    return this.#lock(Number(job._id), { lockedAt: null, nextRunAt: job.nextRunAt, disabled: false }, new Date());
  }

  unlockJob(job: JobParameters): Promise<void> {
    return this.unlockJobs(job._id ? [job._id] : []);
  }

  async unlockJobs(jobIds: string[]): Promise<void> {
    const ids = jobIds.map(Number);
    await this.#jobs.update(UNLOCKED, { where: { id: ids, lockOwner: this.#owner } }).catch((error) => {
      // Agenda does not wait for this, so a failure would end the process.
      if (!outageOf(error)) throw error;
      this.#stranded.push(...ids);
    });
  }

  async getNextJobToRun(
    name: string,
    nextScanAt: Date,
    lockDeadline: Date,
    now = new Date(),
  ): Promise<JobParameters | undefined> {
    await this.#abandonStranded();
    const isDue = { lockedAt: null, nextRunAt: { [Op.lte]: nextScanAt } };
    const isAbandoned = { lockedAt: { [Op.lte]: lockDeadline } };
    const where = { name, disabled: false, [Op.or]: [isDue, isAbandoned] };
    for (;;) {
      const row = await this.#jobs.findOne({ where, order: ['nextRunAt', ['priority', 'DESC'], 'id'] });
      if (!row) return undefined;
      const job = await this.#lock(row.id, where, now);
      // An abandoned run had already moved its schedule on; it is made up for now, not a whole period later.
      if (job) return row.lockedAt ? { ...job, nextRunAt: now } : job;
    }
  }

  async removeJobs(options: RemoveJobsOptions): Promise<number> {
    return this.#jobs.destroy({ where: { id: await this.#idsFor(options) } });
  }

  disableJobs(options: RemoveJobsOptions): Promise<number> {
    return this.#setDisabled(options, true);
  }

  enableJobs(options: RemoveJobsOptions): Promise<number> {
    return this.#setDisabled(options, false);
  }

  purgeAllJobs(): Promise<number> {
    return this.#jobs.destroy({ where: { id: { [Op.gt]: 0 } } });
  }

  /** Ages their locks, so that they start again now and not a lock's lifetime later. */
  async #abandonStranded(): Promise<void> {
    const ids = this.#stranded.splice(0);
    if (ids.length === 0) return;
    await this.#jobs
      .update({ lockedAt: new Date(0) }, { where: { id: ids, lockOwner: this.#owner } })
      .catch((error) => {
        this.#stranded.push(...ids);
        throw error;
      });
  }

  async #lock(id: number, condition: WhereOptions<JobFields>, now: Date): Promise<JobParameters | undefined> {
    const [locked] = await this.#jobs.update(
      { lockedAt: now, lockOwner: this.#owner },
      { where: { ...condition, id } },
    );
    return (locked === 1 && (await this.getJobById(String(id)))) || undefined;
  }

  async #setDisabled(options: RemoveJobsOptions, disabled: boolean): Promise<number> {
    const [changed] = await this.#jobs.update({ disabled }, { where: { id: await this.#idsFor(options) } });
    return changed;
  }

  /** An empty filter means no jobs, never all of them. */
  async #idsFor(options: RemoveJobsOptions): Promise<number[]> {
    if (Object.values(options).every((value) => value === undefined)) return [];
    return (await this.#find(options)).map((row) => row.id);
  }

  async #find(filter: Filter, order: OrderItem[] = []): Promise<JobRow[]> {
    const { id, ids, name, names, notNames, data, search = '', includeDisabled = true } = filter;
    const conditions: WhereOptions<JobFields>[] = [];
    if (id) conditions.push({ id: Number(id) || 0 });
    if (ids) conditions.push({ id: ids.map((each) => Number(each) || 0) });
    if (name) conditions.push({ name });
    if (names) conditions.push({ name: names });
    if (notNames) conditions.push({ name: { [Op.notIn]: notNames } });
    if (!includeDisabled) conditions.push({ disabled: false });
    const rows = await this.#jobs.findAll({ where: { [Op.and]: conditions }, order: [...order, 'id'] });
    return rows.filter(
      (row) =>
        row.name.toLowerCase().includes(search.toLowerCase()) &&
        (data === undefined || includesData(row.definition.data, data)),
    );
  }
}
