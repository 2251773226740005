import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'ransomware-live',
  title: 'ransomware.live',
  module: import.meta.url,
  yields: 'victim',
  isRestricted: true,
  async *read() {},
};
