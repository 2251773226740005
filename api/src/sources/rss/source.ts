import type { Source } from '#core/ingest/source.ts';

export const source: Source = { id: 'rss', title: 'RSS', module: import.meta.url, yields: 'article', async *read() {} };
