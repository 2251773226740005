import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'stix',
  title: 'STIX',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
