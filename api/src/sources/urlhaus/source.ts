import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'urlhaus',
  title: 'URLhaus',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
