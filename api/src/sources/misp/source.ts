import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'misp',
  title: 'MISP',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
