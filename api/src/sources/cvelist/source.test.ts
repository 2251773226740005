import { expect, test } from 'vitest';
import { isAffected } from '#core/vulnerabilities/versions.ts';
import { listRecord } from '#test/cve-fixtures.ts';
import { folderOf, parseFile, zipOf } from '#test/fixtures.ts';
import { source } from './source.ts';

const read = async (...parts) => (await parseFile(source, listRecord('CVE-2099-0001', ...parts))).items[0].data;
const hit = (version, more = {}) => ({ version, status: 'affected', ...more });
const safe = (version, more = {}) => ({ version, status: 'unaffected', ...more });

test.each([
  [[hit('1.2', { lessThan: '1.4' })], 'unaffected', '1.2 1.3.9', '1.1 1.4'],
  [[hit('unspecified', { lessThanOrEqual: '1.4' })], undefined, '0.1 1.4', '1.4.1'],
  [[hit('1.4', { lessThan: '1.4' })], undefined, '1.3', '1.4'],
  [[hit('8.1.*', { lessThan: '8.1.29' })], 'affected', '8.1.0 8.1.28', '8.1.29 8.2.0'],
  [[hit('>= 1.0, < 1.4.2'), hit('2.0'), hit('3.1.x')], undefined, '1.0 1.4.1 2.0 3.1.7', '0.9 1.4.2 2.1 3.2'],
  [[hit('before 5.14.10'), hit('7.1 and earlier')], undefined, '5.14.9 7.1', '7.2'],
  [[hit('1.5', { lessThan: '*', changes: [{ at: '1.26', status: 'unaffected' }] })], undefined, '1.5 1.25', '1.4 1.26'],
  [
    [safe('0', { lessThan: '5' }), safe('6.6.29', { lessThanOrEqual: '6.6.*' })],
    'affected',
    '6.6.28 6.7',
    '4.9 6.6.30',
  ],
  [[hit('1da177e4', { lessThan: '9550d8d6', versionType: 'git' }), hit('see references')], undefined, '', '2 5.1'],
])('%j, by default %s, takes in "%s" and not "%s"', async (versions, defaultStatus, inside, outside) => {
  const { affected } = await read({ affected: [{ vendor: 'Contoh', product: 'Webd', versions, defaultStatus }] });
  const all = `${inside} ${outside}`.trim().split(' ');
  expect(all.filter((version) => isAffected(affected[0], { version })).join(' ')).toBe(inside);
});

test('scores and products that others added count, and "n/a" is no product', async () => {
  const added = { metrics: [{ other: {} }, { cvssV3_1: { baseScore: 8.1 } }], affected: [{ packageName: 'webd' }] };
  expect(await read({ affected: [{ vendor: 'n/a', product: 'n/a' }] }, {}, [added])).toMatchObject({
    scores: [{ version: '3.1', score: 8.1, severity: 'high' }],
    affected: [{ vendor: '', product: 'webd' }],
  });
});

test('a rejected record gives its reason', async () => {
  expect(await read({ rejectedReasons: [{ lang: 'en', value: 'A duplicate.' }] }, { state: 'REJECTED' })).toMatchObject(
    {
      isRejected: true,
      description: 'A duplicate.',
    },
  );
});

test('a folder or zip gives its records, passes over the rest, and names a damaged file', async () => {
  const files = {
    'README.md': '# CVE List',
    'cves/2099/0xxx/CVE-2099-0001.json': '{"cveMetadata":',
    'cves/2099/0xxx/CVE-2099-0002.json': JSON.stringify(listRecord('CVE-2099-0002')),
    'cves/deltaLog.json': '[{"new":[]}]',
  };
  for (const pack of [folderOf, zipOf])
    expect(await parseFile(source, pack(files))).toMatchObject({
      items: [{ identity: 'CVE-2099-0002' }],
      rejections: [],
      failure: expect.stringMatching(/CVE-2099-0001.json: the JSON is cut off/),
    });
  expect((await parseFile(source, folderOf({ 'a.txt': 'a', 'b.txt': 'b' }))).failure).toMatch(/no CVE record/);
});
