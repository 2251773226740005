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

export function datasetIdentity(
  source: Source,
  { name, facts, isSample = false }: ImportOptions = {},
): Pick<DatasetFields, 'format' | 'kind' | 'name' | 'isSample'> {
  const credentialKind = source.datasetKind ?? (facts?.breachDate ? 'breach' : 'list');
  const kind = source.yields === 'credential' ? credentialKind : 'records';
  return { format: source.id, kind, name: name ?? source.title, isSample };
}
