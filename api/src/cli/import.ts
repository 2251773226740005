import {
  checkImportSettings,
  type ImportOptions,
  importOptionsOf,
  refuseOtherBreachDate,
} from '#core/ingest/import-options.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import { readFile } from '#core/ingest/read-file.ts';
import type { Source } from '#core/ingest/source.ts';
import { storable } from '#core/intel/storable.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ExplainedError, messageOf } from '#platform/errors.ts';
import { measureInput } from '#platform/files/open-input.ts';
import { translator } from '#platform/i18n.ts';
import type { ImportSettings } from '#shared/contract/import-settings.ts';
import { sources } from '#sources/registry.ts';
import { describeCounts, importProgress, RejectionReport } from './import-report.ts';
import { print, stopSignal } from './terminal.ts';
import { watchAndSend } from './watch-and-send.ts';

interface ImportFlags extends Pick<ImportSettings, 'source' | 'breachDate' | 'details' | 'dataClasses' | 'columns'> {
  public?: boolean;
  underground?: boolean;
  allowOriginals?: boolean;
  json?: boolean;
  dryRun?: boolean;
  allRejections?: boolean;
}

const flagOfField: Record<string, string> = {
  breachDate: 'breach-date',
  dataClasses: 'data-classes',
  isPublic: 'public',
  isUnderground: 'underground',
  allowsOriginals: 'allow-originals',
};

function optionsFrom(source: Source, flags: ImportFlags): ImportOptions {
  const switches = { isPublic: flags.public, isUnderground: flags.underground, allowsOriginals: flags.allowOriginals };
  const checked = checkImportSettings(source, { ...flags, ...switches });
  if (!checked.problems) return importOptionsOf(checked.data);
  const t = translator('en');
  const lines = Object.entries(checked.problems).flatMap(([field, messages]) =>
    messages.map(({ key, values }) => `--${flagOfField[field] ?? field}: ${t(key, values)}`),
  );
  throw new ExplainedError(lines.join('\n'));
}

async function printRecords(
  source: Source,
  path: string,
  { reading }: ImportOptions,
  report: RejectionReport,
): Promise<void> {
  for await (const { items, rejections } of readFile(source, { path, label: path }, reading)) {
    report.add(rejections);
    const records = items.flatMap((item): object[] =>
      'login' in item
        ? [storable(item)]
        : [{ kind: item.kind, ...item.data, date: item.happenedAt }, ...(item.credentials ?? []).map(storable)],
    );
    await print(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  }
}

export async function importCommand(format: string, paths: string[], flags: ImportFlags): Promise<void> {
  const source = sources.find(({ id }) => id === format);
  if (!source)
    throw new ExplainedError(`unknown format ${format}; the formats are ${sources.map(({ id }) => id).join(', ')}`);
  const options = optionsFrom(source, flags);
  const sizes = await Promise.all(paths.map(measureInput));
  const rejections = new RejectionReport(flags.allRejections);
  const failures: string[] = [];

  if (flags.dryRun) {
    for (const path of paths)
      await printRecords(source, path, options, rejections).catch((error) =>
        failures.push(`${path}: ${messageOf(error)}`),
      );
    rejections.finish();
  } else {
    const signal = stopSignal();
    await using context = await openContext(readSettings());
    await refuseOtherBreachDate(context.corpus, source, options);
    const { onBatch, complete, stop } = importProgress(
      sizes.reduce((sum, { size }) => sum + size, 0),
      rejections,
    );
    const files = paths.map((path) => ({ path, label: path }));
    const result = await importFiles(context, source, files, { ...options, onBatch, signal })
      .then((imported) => {
        if (imported.failures.length === 0 && !signal.aborted) complete();
        return imported;
      })
      .finally(stop);
    failures.push(...result.failures);
    rejections.finish();
    await print(`${flags.json ? JSON.stringify(result.counts) : describeCounts(result.counts)}\n`);
    // Also after a failure: what was stored before it may concern someone.
    if (!signal.aborted) await watchAndSend(context, signal);
  }
  if (failures.length > 0) throw new ExplainedError(failures.join('\n'));
}
