import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { addDomains, claims } from '#core/access/claims.ts';
import { type Actor, recordActivity } from '#core/audit/activity.ts';
import { findings } from '#core/findings/findings.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { SAMPLE_DOMAIN, type SampleFile } from '#core/samples.ts';
import { runWatches } from '#core/watches/run-watches.ts';
import type { Feature } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { sources } from '#sources/registry.ts';
import { sampleFiles } from './sample-files.ts';

async function write(path: string, text: SampleFile['text']): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (typeof text === 'string') return writeFile(path, text);
  for (const [name, inner] of Object.entries(text)) await write(join(path, name), inner);
}

/** Through the real importers and watches. The actor's organisation is given the sample domain. */
export async function loadSamples(context: Context, actor: Actor, features: Feature[]): Promise<void> {
  const { db, settings } = context;
  const files = [...sampleFiles(), ...features.flatMap((feature) => feature.samples?.files?.() ?? [])];
  for (const { format, name, breachDate, text } of files) {
    const source = sources.find(({ id }) => id === format);
    if (!source) throw new Error(`no source reads ${format}`);
    await using file = scratchFile(settings.dataDir);
    await write(file.path, text);
    const { failures } = await importFiles(context, source, [{ path: file.path, label: name }], {
      name,
      facts: { breachDate, isPublic: Boolean(breachDate) },
      isSample: true,
    });
    if (failures.length > 0) throw new Error(failures.join('\n'));
  }
  // The domain comes last, so that its first run finds everything and sends one summary.
  const isClaimed = await claims(db).count({ where: { organisationId: actor.organisationId, value: SAMPLE_DOMAIN } });
  if (!isClaimed) await addDomains(db, actor, [SAMPLE_DOMAIN], 'sample');
  for (const feature of features) await feature.samples?.load?.(context, actor);
  await recordActivity(db, actor, 'sampleLoaded');
  await runWatches(context);
  for (const feature of features) await feature.samples?.afterFindings?.(context, actor);
}

export async function removeSamples(context: Context, actor: Actor, features: Feature[]): Promise<void> {
  for (const feature of features) await feature.samples?.remove(context);
  await findings(context.db).destroy({ where: { isSample: true, organisationId: ANY_ORGANISATION } });
  await claims(context.db).destroy({ where: { method: 'sample', organisationId: ANY_ORGANISATION } });
  for (const { id } of await datasets(context.corpus).findAll({ where: { isSample: true } }))
    await removeDataset(context, id);
  await recordActivity(context.db, actor, 'sampleRemoved');
}
