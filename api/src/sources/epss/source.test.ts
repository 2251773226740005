import { expect, test } from 'vitest';
import { epssFile } from '#test/cve-fixtures.ts';
import { parseFile } from '#test/fixtures.ts';
import { source } from './source.ts';

test.each([
  epssFile('2026-01-13T00:00:00+0000', 'CVE-2099-0001,0.00004,0.5'),
  epssFile('2026-01-13T00:00:00Z', 'cve-2099-0001,4e-05,0.5'),
  '#model_version:v1;score_date:2026-01-13T00:00:00Z\r\n"Percentile";baru;CVE;EPSS\r\n0,5;x;CVE-2099-0001;"0,00004"\r\n;;',
])('columns are found by name, under either form of date', async (text) => {
  expect(await parseFile(source, text)).toMatchObject({
    items: [{ happenedAt: new Date('2026-01-13'), data: { cve: 'CVE-2099-0001', score: 0.00004, percentile: 0.5 } }],
    rejections: [],
  });
});

test('a row that cannot be read is rejected, and a file with no scores fails', async () => {
  const rows = [
    'CVE-2099-0001,0.1,0.2',
    'x,0.1,0.2',
    'CVE-2099-0002,7,0.2',
    'CVE-2099-0003,0.1,',
    'CVE-2099-0004,0,1,0,2',
  ];
  const { rejections } = await parseFile(source, epssFile('2026-01-13', ...rows));
  expect(rejections.map(({ field }) => field)).toEqual(['cve', 'epss', 'percentile', 'epss']);
  expect((await parseFile(source, epssFile('2026-01-13'))).failure).toMatch(/no scores/);
  expect((await parseFile(source, '{"error":"down"}')).failure).toMatch(/expected a header/);
});
