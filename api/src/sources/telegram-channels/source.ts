import type { Source } from '#core/ingest/source.ts';

export const source: Source = {
  id: 'telegram-channels',
  title: 'Telegram channels',
  module: import.meta.url,
  yields: 'message',
  async *read() {},
};
