import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Op } from 'sequelize';
import { addDomains, claims } from '#core/access/claims.ts';
import { type Actor, recordActivity } from '#core/audit/activity.ts';
import { backdateWatched } from '#core/findings/backdate-samples.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { type Dataset, datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { daysAgo, SAMPLE_DOMAIN, type SampleFile, STORY_DAYS } from '#core/samples.ts';
import { runWatches } from '#core/watches/run-watches.ts';
import type { Feature } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { SECOND } from '#platform/time.ts';
import { sources } from '#sources/registry.ts';
import { sampleFiles } from './sample-files.ts';

async function write(path: string, text: SampleFile['text']): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (typeof text === 'string') return writeFile(path, text);
  for (const [name, inner] of Object.entries(text)) await write(join(path, name), inner);
}

const sampleDatasets = (corpus: Database): Promise<Dataset[]> =>
  datasets(corpus).findAll({ where: { isSample: true } });

async function importSample(
  context: Context,
  { format, name, breachDate, arrivedAt, text }: SampleFile,
): Promise<void> {
  const { corpus, settings } = context;
  const source = sources.find(({ id }) => id === format);
  if (!source) throw new Error(`no source reads ${format}`);
  await using file = scratchFile(settings.dataDir);
  await write(file.path, text);
  // No publisher's terms bind what is invented.
  const { failures } = await importFiles(
    context,
    { ...source, isRestricted: false },
    [{ path: file.path, label: name }],
    {
      name,
      facts: { breachDate, isPublic: Boolean(breachDate) },
      isSample: true,
    },
  );
  if (failures.length > 0) throw new Error(failures.join('\n'));
  if (!arrivedAt) return;
  await writeCorpus(corpus, async () => {
    const dataset = await datasets(corpus).findOne({ where: { format, name, isSample: true }, rejectOnEmpty: true });
    await dataset.update({ createdAt: arrivedAt, changedAt: arrivedAt, lastSuccessAt: arrivedAt });
    await corpus.execute(sql`
      UPDATE credentials SET arrived_at = ${Math.floor(arrivedAt.getTime() / SECOND)}
      WHERE id >= ${dataset.firstCredentialId} AND id <= ${dataset.lastCredentialId} AND dataset_id = ${dataset.id}`);
  });
}

/** Through the real importers and watches. The actor's organisation is given the sample domain. Loading twice does nothing. */
export async function loadSamples(context: Context, actor: Actor, features: Feature[]): Promise<void> {
  const [{ db, corpus }, { organisationId }] = [context, actor];
  if ((await sampleDatasets(corpus)).length > 0) return;
  const startedAt = new Date();
  for (const file of [...sampleFiles(), ...features.flatMap((feature) => feature.samples?.files?.() ?? [])])
    await importSample(context, file);
  const feeds = { isSample: true, createdAt: { [Op.gte]: startedAt } };
  await writeCorpus(corpus, () => datasets(corpus).update({ createdAt: daysAgo(STORY_DAYS) }, { where: feeds }));

  // The domain comes last, so that its first run finds everything and sends one summary.
  const isClaimed = await claims(db).count({ where: { organisationId, value: SAMPLE_DOMAIN } });
  if (!isClaimed) await addDomains(db, actor, [SAMPLE_DOMAIN], 'sample');
  for (const feature of features) await feature.samples?.load?.(context, actor);
  await recordActivity(db, actor, 'sampleLoaded');
  await runWatches(context);
  await backdateWatched(db, organisationId, startedAt, await sampleDatasets(corpus));
  for (const feature of features) await feature.samples?.afterFindings?.(context, actor);
}

export async function removeSamples(context: Context, actor: Actor, features: Feature[]): Promise<void> {
  for (const feature of features) await feature.samples?.remove(context);
  await claims(context.db).destroy({ where: { method: 'sample', organisationId: ANY_ORGANISATION } });
  for (const { id } of await sampleDatasets(context.corpus)) await removeDataset(context, id);
  await recordActivity(context.db, actor, 'sampleRemoved');
}
