import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'telegram',
  title: 'Telegram export',
  module: import.meta.url,
  yields: 'message',
  settings: ['originals'],
  async *read() {},
};
