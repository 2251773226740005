import type { Source } from '#core/ingest/source.ts';

export const source: Source = { id: 'epss', title: 'EPSS', module: import.meta.url, yields: 'epss', async *read() {} };
