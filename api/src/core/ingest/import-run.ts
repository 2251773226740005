import { basename } from 'node:path';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { describeFailure, outageOf } from '#platform/db/outage.ts';
import { ExplainedError, messageOf } from '#platform/errors.ts';
import { measureInput } from '#platform/files/open-input.ts';
import type { ImportCounts, RejectedRow } from '#shared/contract/sources.ts';
import { withoutErased } from '../erasure/on-import.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { lastCredentialId } from '../intel/credential-writer.ts';
import {
  type Checkpoint,
  type Dataset,
  type DatasetFields,
  datasets,
  SILENCE_OF_A_DEAD_RUN,
} from '../intel/datasets.ts';
import { emptyBatch } from './batch.ts';
import { batchWriter, NO_COUNTS, sumOfCounts } from './batch-writer.ts';
import type { FetchCursor } from './feed-definition.ts';
import { datasetIdentity, type ImportOptions } from './import-options.ts';
import type { LabelledPath } from './read-file.ts';
import { readInThread } from './read-in-thread.ts';
import { rejectedRows } from './rejected-rows.ts';
import type { ReadOptions, Source } from './source.ts';

const HEARTBEAT = SILENCE_OF_A_DEAD_RUN / 36;
const START: Checkpoint = { items: 0, counts: NO_COUNTS };

async function measure(path: string, reading: ReadOptions = {}): Promise<{ size: number; key: string }> {
  const { size, version } = await measureInput(path);
  return { size, key: digest(version, reading) };
}

export interface ImportResult {
  counts: ImportCounts;
  /** Empty when the run succeeded. */
  failures: string[];
}

/** One import or download into one dataset: its batches, counts, health and cursor. */
export class ImportRun {
  readonly dataset: Dataset;
  /** Aborts when the caller stops the run, or the operator cancels it. */
  readonly signal: AbortSignal;
  readonly #context: Context;
  readonly #source: Source;
  readonly #options: ImportOptions;
  readonly #cancellation = new AbortController();
  readonly #heartbeat: NodeJS.Timeout;
  readonly #failures: string[] = [];
  #checkpoints: Record<string, Checkpoint>;
  #counts = NO_COUNTS;
  #bytesInEarlierFiles = 0;
  #metOutage = false;

  private constructor(context: Context, source: Source, options: ImportOptions, dataset: Dataset) {
    this.#context = context;
    this.#source = source;
    this.#options = options;
    this.dataset = dataset;
    this.#checkpoints = dataset.checkpoints ?? {};
    this.signal = AbortSignal.any([this.#cancellation.signal, ...(options.signal ? [options.signal] : [])]);
    const beat = (): void =>
      void this.keepAlive({}).catch((error) => context.log.warn({ error }, 'import heartbeat failed'));
    this.#heartbeat = setInterval(beat, HEARTBEAT).unref();
  }

  /** `keys` are those of the files to come. What an interrupted run had reached in any other is forgotten. */
  static async begin(
    context: Context,
    source: Source,
    options: ImportOptions,
    keys: string[] = [],
  ): Promise<ImportRun> {
    const { corpus } = context;
    const identity = datasetIdentity(source, options);
    const fields = {
      status: 'running',
      activeAt: new Date(),
      lastRun: null,
      isCancelled: false,
      attributionUrl: (!identity.isSample && source.feed?.homepage) || null,
      isRestricted: source.isRestricted ?? false,
    } as const;
    const dataset = await writeCorpus(corpus, async () => {
      const existing = await datasets(corpus).findOne({ where: identity });
      if (!existing) return datasets(corpus).create({ ...identity, ...fields, ...options.facts });
      const reached = Object.entries(existing.checkpoints ?? {}).filter(([key]) => keys.includes(key));
      if (reached.length === 0) await rejectedRows(corpus).destroy({ where: { datasetId: existing.id } });
      return existing.update({ ...fields, checkpoints: Object.fromEntries(reached) });
    });
    return new ImportRun(context, source, options, dataset);
  }

  /** Stores a file or folder, going on from where an interrupted run left it. The cursor moves only if all was stored. */
  async ingest(file: LabelledPath, cursor?: FetchCursor): Promise<void> {
    const { corpus, vault } = this.#context;
    const { reading = {}, facts, onBatch } = this.#options;
    const { size, key } = await measure(file.path, reading);
    const earlier = this.#checkpoints[key] ?? START;
    const skip = { items: earlier.items, rejections: earlier.counts.rejected };
    const [{ module }, { secretKey }] = [this.#source, vault];
    const task = { module, file, options: reading, skip, secretKey, credentialsStored: await lastCredentialId(corpus) };
    const write = withoutErased(this.#context, this.#source, batchWriter(this.#context, this.dataset.id, this.#source));
    const dataClasses = new Set<string>();
    // What is skipped counts as it would if it were read again.
    const { read, rejected } = earlier.counts;
    this.#counts = sumOfCounts(this.#counts, { ...NO_COUNTS, read, rejected, duplicate: read - rejected });

    await this.#markFile(file.label, 'begun');
    try {
      for await (const batch of readInThread(task, this.signal)) {
        [this.#counts, this.#checkpoints] = await writeCorpus(corpus, async () => {
          const saved = await write(batch);
          const before = this.#checkpoints[key] ?? START;
          const reached = { items: before.items + batch.items, counts: sumOfCounts(before.counts, saved) };
          // A download is never the same file twice.
          const checkpoints = cursor ? this.#checkpoints : { ...this.#checkpoints, [key]: reached };
          const counts = sumOfCounts(this.#counts, saved);
          await this.keepAlive({ checkpoints, lastRun: { counts, progress: batch.bytesRead / (size || 1) } });
          this.#cancellation.signal.throwIfAborted();
          return [counts, checkpoints] as const;
        });
        for (const name of batch.dataClasses) dataClasses.add(name);
        onBatch?.({
          counts: this.#counts,
          bytesRead: this.#bytesInEarlierFiles + batch.bytesRead,
          rejections: batch.rejections,
        });
      }
    } finally {
      this.#bytesInEarlierFiles += size;
    }
    await this.#markFile(file.label, 'whole');
    // Only a file that was read may change what is known of its breach.
    const detected = [...new Set([...(this.dataset.dataClasses ?? []), ...dataClasses])];
    await this.#update({ ...facts, dataClasses: facts?.dataClasses ?? detected, fetchCursor: cursor });
  }

  /** For what a collector could not fetch, when that is no reason to stop. */
  async reject(rejection: RejectedRow): Promise<void> {
    const { corpus } = this.#context;
    const write = batchWriter(this.#context, this.dataset.id, this.#source);
    const saved = await writeCorpus(corpus, () => write({ ...emptyBatch(), rejections: [rejection] }));
    this.#counts = sumOfCounts(this.#counts, saved);
  }

  get hasFailed(): boolean {
    return this.#failures.length > 0;
  }

  fail(label: string, error: unknown): void {
    const stop = this.#cancellation.signal.aborted
      ? messageOf(this.#cancellation.signal.reason)
      : 'stopped before the end';
    this.#failures.push(`${label}: ${this.signal.aborted ? stop : describeFailure(error)}`);
    this.#metOutage ||= outageOf(error) !== undefined;
  }

  /** A run that could not be finished must fall silent, or it would count as running for ever. */
  [Symbol.dispose](): void {
    clearInterval(this.#heartbeat);
  }

  async finish(): Promise<ImportResult> {
    clearInterval(this.#heartbeat);
    const [failures, counts] = [this.#failures, this.#counts];
    await this.#update({
      lastRun: { counts, progress: 1 },
      changedAt: counts.added + counts.updated > 0 ? new Date() : undefined,
      // Only a run that was stopped has anything to go on from.
      checkpoints: this.signal.aborted || this.#metOutage ? this.#checkpoints : null,
      ...(failures.length > 0
        ? { status: 'failed', lastError: failures.join('\n').slice(0, 2000) }
        : { status: 'ok', lastError: null, lastSuccessAt: new Date() }),
    });
    return { counts, failures };
  }

  async #markFile(label: string, state: 'begun' | 'whole'): Promise<void> {
    // A feed's next download makes up for one that failed.
    if (this.#source.feed) return;
    const name = basename(label);
    await writeCorpus(this.#context.corpus, async () => {
      const others = (await this.dataset.reload()).incompleteFiles?.filter((other) => other !== name) ?? [];
      await this.#update({ incompleteFiles: state === 'begun' ? [...others, name] : others });
    });
  }

  /** Also learns whether the dataset was cancelled or removed meanwhile. */
  async keepAlive(fields: Partial<DatasetFields>): Promise<void> {
    if (!(await this.#update(fields, { isCancelled: false })))
      this.#cancellation.abort(new ExplainedError('cancelled'));
  }

  async #update(fields: Partial<DatasetFields>, condition: { isCancelled?: false } = {}): Promise<boolean> {
    const where = { id: this.dataset.id, ...condition };
    const [updated] = await datasets(this.#context.corpus).update({ ...fields, activeAt: new Date() }, { where });
    return updated === 1;
  }
}

/** A file that fails does not keep the others from being read. An outage is thrown, for the caller to try again. */
export async function importFiles(
  context: Context,
  source: Source,
  files: LabelledPath[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  const measured = await Promise.allSettled(files.map(({ path }) => measure(path, options.reading)));
  const keys = measured.flatMap((each) => (each.status === 'fulfilled' ? each.value.key : []));
  using run = await ImportRun.begin(context, source, options, keys);
  for (const file of files) {
    await run.ingest(file).catch(async (error) => {
      if (outageOf(error)) {
        run.fail(file.label, error);
        await run.finish();
        throw error;
      }
      // Cancelling deletes an upload, which the reader may notice first.
      await run.keepAlive({});
      run.fail(file.label, error);
    });
    if (run.signal.aborted) break;
  }
  return run.finish();
}
