import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'stealer',
  title: 'Stealer logs',
  module: import.meta.url,
  yields: 'credential',
  datasetKind: 'stealer',
  async *read() {},
};
