import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'openphish',
  title: 'OpenPhish',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
