import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'threatfox',
  title: 'ThreatFox',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
