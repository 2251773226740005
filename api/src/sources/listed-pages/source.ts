import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'listed-pages',
  title: 'Listed pages',
  module: import.meta.url,
  yields: 'page',
  async *read() {},
};
