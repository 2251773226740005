import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'feodo',
  title: 'Feodo',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
