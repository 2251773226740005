import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'phishtank',
  title: 'PhishTank',
  module: import.meta.url,
  yields: 'threat',
  async *read() {},
};
