import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'hibp-accounts',
  title: 'Have I Been Pwned accounts',
  module: import.meta.url,
  yields: 'credential',
  datasetKind: 'breach',
  async *read() {},
};
