import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'cvelist',
  title: 'CVE List',
  module: import.meta.url,
  yields: 'cve',
  async *read() {},
};
