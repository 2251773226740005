import type { ImportOptions } from '#core/ingest/import-options.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import { readFile } from '#core/ingest/read-file.ts';
import type { Source } from '#core/ingest/source.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ExplainedError, messageOf } from '#platform/errors.ts';
import { measureInput } from '#platform/files/open-input.ts';
import { parseTimestamp } from '#platform/time.ts';
import { sources } from '#sources/registry.ts';
import { describeCounts, importProgress, RejectionReport } from './import-report.ts';
import { watchAndSend } from './patrol.ts';
import { print, stopSignal } from './terminal.ts';

interface ImportFlags {
  source?: string;
  breachDate?: string;
  public?: boolean;
  json?: boolean;
  dryRun?: boolean;
  allRejections?: boolean;
}

function datasetOptions(source: Source, flags: ImportFlags): ImportOptions {
  const name = flags.source?.trim();
  if (name === '' || (name?.length ?? 0) > 200) throw new ExplainedError('--source must be 1 to 200 characters');
  if (flags.breachDate === undefined) {
    if (flags.public) throw new ExplainedError('--public marks a named breach, so it needs --breach-date and --source');
    return { name };
  }
  const breachDate = parseTimestamp(flags.breachDate);
  if (!breachDate) throw new ExplainedError(`--breach-date must be a date such as 2026-03-14, not ${flags.breachDate}`);
  if (source.yields !== 'credential') throw new ExplainedError('--breach-date is only for credentials');
  if (!name) throw new ExplainedError('--breach-date needs --source, the name of the breach');
  return { name, facts: { breachDate, isPublic: flags.public } };
}

async function printRecords(source: Source, path: string, report: RejectionReport): Promise<void> {
  for await (const { items, rejections } of readFile(source, { path, label: path })) {
    report.add(rejections);
    const records = items.flatMap((item): object[] =>
      'login' in item
        ? [item]
        : [{ kind: item.kind, ...item.data, date: item.happenedAt }, ...(item.credentials ?? [])],
    );
    await print(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  }
}

export async function importCommand(format: string, paths: string[], flags: ImportFlags): Promise<void> {
  const source = sources.find(({ id }) => id === format);
  if (!source)
    throw new ExplainedError(`unknown format ${format}; the formats are ${sources.map(({ id }) => id).join(', ')}`);
  const options = datasetOptions(source, flags);
  const sizes = await Promise.all(paths.map(measureInput));
  const rejections = new RejectionReport(flags.allRejections);
  const failures: string[] = [];

  if (flags.dryRun) {
    for (const path of paths)
      await printRecords(source, path, rejections).catch((error) => failures.push(`${path}: ${messageOf(error)}`));
    rejections.finish();
  } else {
    const signal = stopSignal();
    await using context = await openContext(readSettings());
    const { onBatch, stop } = importProgress(
      sizes.reduce((sum, { size }) => sum + size, 0),
      rejections,
    );
    const files = paths.map((path) => ({ path, label: path }));
    const result = await importFiles(context, source, files, { ...options, onBatch, signal }).finally(stop);
    failures.push(...result.failures);
    rejections.finish();
    await print(`${flags.json ? JSON.stringify(result.counts) : describeCounts(result.counts)}\n`);
    // Also after a failure: what was stored before it may concern someone.
    if (!signal.aborted) await watchAndSend(context, signal);
  }
  if (failures.length > 0) throw new ExplainedError(failures.join('\n'));
}
