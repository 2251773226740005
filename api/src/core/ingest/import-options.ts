import type { Database } from '#platform/db/database.ts';
import { checkInput, type Problems } from '#shared/contract/check-input.ts';
import {
  type ImportSettings,
  importProblems,
  importSettings,
  namesIn,
  parseColumns,
} from '#shared/contract/import-settings.ts';
import type { ImportCounts, RejectedRow } from '#shared/contract/sources.ts';
import { type DatasetFields, datasets } from '../intel/datasets.ts';
import { invalidField } from '../refusal.ts';
import type { ReadOptions, Source } from './source.ts';

export interface ImportOptions {
  /** The dataset's name; by default the source's title. */
  name?: string;
  /** What the operator says of the data. A breach date makes credentials those of a named breach. */
  facts?: Partial<Pick<DatasetFields, 'breachDate' | 'details' | 'dataClasses' | 'isPublic' | 'allowsOriginals'>>;
  reading?: ReadOptions;
  isSample?: boolean;
  signal?: AbortSignal;
  onBatch?(progress: { counts: ImportCounts; bytesRead: number; rejections: RejectedRow[] }): void;
}

export function checkImportSettings(
  source: Source,
  given: object,
): { data: ImportSettings; problems?: undefined } | { problems: Problems } {
  const checked = checkInput(importSettings, given);
  const problems = checked.problems ?? importProblems(checked.data, source.settings ?? []);
  return Object.keys(problems).length > 0 ? { problems } : checked;
}

/** A fact that is not given stays as an earlier import left it. */
export function importOptionsOf(settings: ImportSettings): ImportOptions {
  const { source: name, breachDate, details, dataClasses, isPublic, allowsOriginals, columns } = settings;
  return {
    name,
    facts: {
      ...(breachDate && { breachDate: new Date(breachDate) }),
      ...(details && { details }),
      ...(dataClasses && { dataClasses: namesIn(dataClasses) }),
      ...(isPublic && { isPublic }),
      ...(allowsOriginals && { allowsOriginals }),
    },
    reading: {
      ...(columns && { columns: parseColumns(columns) }),
      ...(settings.isUnderground && { isUnderground: true }),
    },
  };
}

export function datasetIdentity(
  source: Source,
  { name, facts, isSample = false }: ImportOptions = {},
): Pick<DatasetFields, 'format' | 'kind' | 'name' | 'isSample'> {
  const credentialKind = source.datasetKind ?? (facts?.breachDate ? 'breach' : 'list');
  const kind = source.yields === 'credential' ? credentialKind : 'records';
  return { format: source.id, kind, name: name ?? source.title, isSample };
}

/** Two breaches under one name would become one, with the later file's date and the earlier one's public switch. */
export async function refuseOtherBreachDate(corpus: Database, source: Source, options: ImportOptions): Promise<void> {
  const known = await datasets(corpus).findOne({ where: datasetIdentity(source, options) });
  if (known?.breachDate && known.size > 0 && known.breachDate.getTime() !== options.facts?.breachDate?.getTime())
    throw invalidField('breachDate', 'sources.problems.otherDate', {
      date: known.breachDate.toISOString().slice(0, 10),
    });
}
