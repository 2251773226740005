import type { Source } from '#core/ingest/source.ts';

export const source: Source = { id: 'nvd', title: 'NVD', module: import.meta.url, yields: 'cve', async *read() {} };
