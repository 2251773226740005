import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'documents',
  title: 'Documents',
  module: import.meta.url,
  yields: 'page',
  settings: ['underground', 'originals'],
  async *read() {},
};
