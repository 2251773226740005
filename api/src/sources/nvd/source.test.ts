import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { affecting, cpeMatch, metaOf, nvdCve, nvdPage } from '#test/cve-fixtures.ts';
import { folderOf, parseFile } from '#test/fixtures.ts';
import { source } from './source.ts';

const read = async (...more) => (await parseFile(source, nvdPage([nvdCve('CVE-2099-0001', ...more)]))).items[0].data;

test('times with no zone are UTC, scores of every version are read, and what is no score is not', async () => {
  const metrics = {
    cvssMetricV2: [{ cvssData: { baseScore: 10 } }],
    cvssMetricV40: [{ cvssData: { baseScore: 9.3 } }, { cvssData: { baseScore: 'tinggi' } }],
    ssvcV203: [{ ssvcData: {} }],
  };
  const references = ['Patch', 'Exploit'].map((tag) => ({ url: 'https://example.com/a', tags: [tag] }));
  expect(await read({ published: '2026-03-04T01:02:03.4000000', metrics, references, later: [1] })).toMatchObject({
    publishedAt: Date.parse('2026-03-04T01:02:03.400Z'),
    scores: [
      { version: '4.0', score: 9.3, severity: 'critical' },
      { version: '2.0', score: 10, severity: 'high' },
    ],
    references: [{ url: 'https://example.com/a', tags: ['Patch', 'Exploit'] }],
  });
});

test('a platform is named, and is not affected', async () => {
  const matches = [
    cpeMatch('contoh:webd', { versionEndExcluding: '2' }),
    cpeMatch('misal:os:-', { vulnerable: false }),
  ];
  expect((await read(affecting(...matches))).affected).toMatchObject([
    { product: 'webd', ranges: [{ endExcluding: '2' }], runsOn: ['misal os'] },
    { product: 'os', ranges: [] },
  ]);
});

test('a bad record is rejected by its field, and an answer that is no list fails', async () => {
  const page = nvdPage([
    nvdCve('bukan'),
    nvdCve('CVE-2099-0001', { published: '03/04/2026' }),
    nvdCve('CVE-2099-0002'),
    nvdCve('CVE-2099-0003', { metrics: [] }),
    nvdCve('CVE-2099-0004', { configurations: { nodes: [] } }),
    nvdCve('CVE-2099-0005', { configurations: [{ nodes: {} }] }),
  ]);
  expect(await parseFile(source, page)).toMatchObject({
    items: [{ identity: 'CVE-2099-0002' }],
    rejections: ['id', 'published', 'metrics', 'configurations', 'configurations'].map((field) => ({ field })),
  });
  expect((await parseFile(source, { message: 'Forbidden' })).failure).toMatch(/"vulnerabilities" list/);
  expect((await parseFile(source, '<!DOCTYPE html><p>Blocked')).failure).toMatch(/web page/);
});

test('a feed is checked against the .meta file beside it before any of it is read', async () => {
  const json = JSON.stringify(nvdPage([nvdCve('CVE-2099-0001')]));
  const withMeta = (meta) => parseFile(source, folderOf({ 'a.json.gz': gzipSync(json), 'a.meta': meta }));
  expect((await withMeta(metaOf(json))).items).toHaveLength(1);
  expect(await withMeta(metaOf(`${json} `))).toMatchObject({ items: [], failure: expect.stringMatching(/checksum/) });
});
