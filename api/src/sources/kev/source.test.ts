import { expect, test } from 'vitest';
import { kevCatalogue, parseFile } from '#test/fixtures.ts';
import { source } from './source.ts';

test('an entry is trimmed, and carries the date of its catalogue', async () => {
  const entries = [
    { cveID: 'CVE-2099-0001', product: ' Gateway ', knownRansomwareCampaignUse: 'Known' },
    { cveID: 'bukan' },
  ];
  const { items, rejections } = await parseFile(source, kevCatalogue('2026-02-03T04:05:06.7891Z', ...entries));
  expect(items).toMatchObject([
    {
      data: {
        cve: 'CVE-2099-0001',
        product: 'Gateway',
        isUsedByRansomware: true,
        issuedAt: Date.parse('2026-02-03T04:05:06.789Z'),
      },
    },
  ]);
  expect(rejections).toEqual([{ position: 2, reason: 'bad_field', field: 'cveID' }]);
});

test('a document without the list fails, even if something deeper has its name', async () => {
  expect((await parseFile(source, { error: { vulnerabilities: [] } })).failure).toMatch(/"vulnerabilities" list/);
});
