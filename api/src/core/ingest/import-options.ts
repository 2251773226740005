import { checkInput, type Problems } from '#shared/contract/check-input.ts';
import { type ImportSettings, importProblems, importSettings, namesIn, parseColumns } from '#shared/contract/import-settings.ts';
import type { ImportCounts, RejectedRow } from '#shared/contract/sources.ts';
import type { DatasetFields } from '../intel/datasets.ts';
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
