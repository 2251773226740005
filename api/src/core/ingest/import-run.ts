import { basename } from 'node:path';
import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { messageOf } from '#platform/errors.ts';
import { sizeOfFile } from '#platform/files/unpack.ts';
import type { ImportCounts, LastRun } from '#shared/contract/sources.ts';
import { type SavedCounts, writeCorpus } from '../intel/corpus-write.ts';
import { CredentialWriter } from '../intel/credential-writer.ts';
import { type Dataset, type DatasetFields, datasets, SILENCE_OF_A_DEAD_RUN } from '../intel/datasets.ts';
import { saveRecords } from '../intel/record-writer.ts';
import { type Batch, readInThread } from './read-in-thread.ts';
import type { FetchCursor, Source } from './source.ts';

const KEPT_REJECTIONS = 100;

export interface ImportOptions {
  /** The dataset's name; by default the source's title. */
  name?: string;
  /** Makes credentials those of a named breach. */
  breachDate?: Date;
  isPublic?: boolean;
  isSample?: boolean;
  signal?: AbortSignal;
  onBatch?(progress: { counts: ImportCounts; bytesRead: number; rejections: LastRun['rejections'] }): void;
}

export interface ImportResult {
  counts: ImportCounts;
  /** Empty when the run succeeded. */
  failures: string[];
}

type DatasetIdentity = Pick<DatasetFields, 'format' | 'kind' | 'name' | 'isSample'>;

export function datasetIdentity(
  source: Source,
  { name, breachDate, isSample = false }: ImportOptions = {},
): DatasetIdentity {
  const credentialKind = breachDate ? 'breach' : 'list';
  const kind = source.yields === 'credential' ? credentialKind : 'records';
  return { format: source.id, kind, name: name ?? source.title, isSample };
}

/** One import or download into one dataset: its batches, counts, health and cursor. */
export class ImportRun {
  readonly dataset: Dataset;
  readonly #context: Context;
  readonly #source: Source;
  readonly #options: ImportOptions;
  readonly #heartbeat: NodeJS.Timeout;
  readonly #failures: string[] = [];
  #report: LastRun = {
    counts: { read: 0, added: 0, updated: 0, duplicate: 0, rejected: 0 },
    rejections: [],
    progress: 0,
  };
  #bytesInEarlierFiles = 0;

  private constructor(context: Context, source: Source, options: ImportOptions, dataset: Dataset) {
    this.#context = context;
    this.#source = source;
    this.#options = options;
    this.dataset = dataset;
    const beat = (): void =>
      void this.#update({}).catch((error) => context.log.warn({ error }, 'import heartbeat failed'));
    this.#heartbeat = setInterval(beat, SILENCE_OF_A_DEAD_RUN / 6).unref();
  }

  static async begin(context: Context, source: Source, options: ImportOptions): Promise<ImportRun> {
    const { corpus } = context;
    const identity = datasetIdentity(source, options);
    const { breachDate, isPublic } = options;
    const attributionUrl = (!identity.isSample && source.feed?.homepage) || null;
    const fields = { status: 'running', activeAt: new Date(), lastRun: null, attributionUrl } as const;
    const dataset = await writeCorpus(corpus, async () => {
      const existing = await datasets(corpus).findOne({ where: identity });
      if (existing) return existing.update(fields);
      return datasets(corpus).create({ ...identity, ...fields, breachDate, isPublic });
    });
    return new ImportRun(context, source, options, dataset);
  }

  /** Stores a file. `label` names it in reports. The cursor moves only if the whole file was stored. */
  async ingest(path: string, label: string, cursor?: FetchCursor): Promise<void> {
    const { corpus, vault } = this.#context;
    const size = await sizeOfFile(path);
    const credentials = new CredentialWriter(corpus, this.dataset.id);
    await this.#markFile(label, 'begun');
    try {
      for await (const batch of readInThread(this.#source, path, vault, this.#options.signal)) {
        const rejections = batch.rejections.map(({ entry, ...rest }) => ({
          ...rest,
          file: entry ? `${label}/${entry}` : label,
        }));
        this.#report = await writeCorpus(corpus, async () => {
          const saved =
            this.#source.yields === 'credential'
              ? await credentials.save(batch.credentials)
              : await saveRecords(corpus, this.dataset.id, batch.records);
          const lastRun = this.#reportAfter(batch, saved, rejections, batch.bytesRead / (size || 1));
          await corpus.execute(sql`UPDATE datasets SET size = size + ${saved.added} WHERE id = ${this.dataset.id}`);
          if (!(await this.#update({ lastRun }))) throw new Error('its dataset was removed');
          return lastRun;
        });
        const bytesRead = this.#bytesInEarlierFiles + batch.bytesRead;
        this.#options.onBatch?.({ counts: this.#report.counts, bytesRead, rejections });
      }
    } finally {
      this.#bytesInEarlierFiles += size;
    }
    await this.#markFile(label, 'whole');
    // Only a file that was read may change what is known of its breach.
    const { breachDate, isPublic } = this.#options;
    await this.#update({ fetchCursor: cursor, breachDate, isPublic });
  }

  fail(label: string, error: unknown): void {
    this.#failures.push(`${label}: ${this.#options.signal?.aborted ? 'stopped before the end' : messageOf(error)}`);
  }

  async finish(): Promise<ImportResult> {
    clearInterval(this.#heartbeat);
    const [failures, lastRun] = [this.#failures, this.#report];
    await this.#update(
      failures.length > 0
        ? { lastRun, status: 'failed', lastError: failures.join('\n').slice(0, 2000) }
        : { lastRun, status: 'ok', lastError: null, lastSuccessAt: new Date() },
    );
    return { counts: lastRun.counts, failures };
  }

  #reportAfter(
    batch: Batch,
    { added, updated }: SavedCounts,
    rejections: LastRun['rejections'],
    progress: number,
  ): LastRun {
    const { counts } = this.#report;
    const { accepted } = batch;
    return {
      counts: {
        read: counts.read + accepted + rejections.length,
        added: counts.added + added,
        updated: counts.updated + updated,
        duplicate: counts.duplicate + accepted - added - updated,
        rejected: counts.rejected + rejections.length,
      },
      rejections: this.#report.rejections.concat(rejections.slice(0, KEPT_REJECTIONS)).slice(0, KEPT_REJECTIONS),
      progress,
    };
  }

  async #markFile(label: string, state: 'begun' | 'whole'): Promise<void> {
    if (this.#source.yields !== 'credential') return;
    const name = basename(label);
    await writeCorpus(this.#context.corpus, async () => {
      const others = (await this.dataset.reload()).incompleteFiles?.filter((other) => other !== name) ?? [];
      await this.#update({ incompleteFiles: state === 'begun' ? [...others, name] : others });
    });
  }

  async #update(fields: Partial<DatasetFields>): Promise<boolean> {
    const where = { id: this.dataset.id };
    const [updated] = await datasets(this.#context.corpus).update({ ...fields, activeAt: new Date() }, { where });
    return updated === 1;
  }
}

/** A file that fails does not keep the others from being read. */
export async function importFiles(
  context: Context,
  source: Source,
  files: { path: string; label: string }[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  const run = await ImportRun.begin(context, source, options);
  for (const { path, label } of files) {
    await run.ingest(path, label).catch((error) => run.fail(label, error));
    if (options.signal?.aborted) break;
  }
  return run.finish();
}
