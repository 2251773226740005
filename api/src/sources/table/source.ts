import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'table',
  title: 'Breach table',
  module: import.meta.url,
  yields: 'credential',
  settings: ['breach', 'columns'],
  async *read() {},
};
