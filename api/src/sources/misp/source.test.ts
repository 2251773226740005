import { expect, test } from 'vitest';
import { folderOf, parseFile, zipOf } from '#test/fixtures.ts';
import { mispEvent, uuid } from '#test/threat-fixtures.ts';
import { source } from './source.ts';

const [MD5, SHA256] = ['cd'.repeat(16), 'ab'.repeat(32)];

test('attributes of every shape become indicators, in objects too', async () => {
  const attributes = [
    { type: 'filename|sha256', value: `a|b.exe|${SHA256}`, to_ids: '1' },
    { type: 'domain|ip', value: 'c2.example|192.0.2.1', to_ids: false },
    { type: 'ip-dst|port', value: '2001:DB8::1|443', deleted: true },
    { type: 'email-dst', value: 'korban@example.com' },
    { type: 'url', value: 'palsu[.]example/masuk', Tag: [{ name: 'phishing' }, { name: 'tlp:amber' }] },
    { type: 'md5', value: 'bukan' },
  ];
  const file = [
    { type: 'md5', value: MD5 },
    { type: 'sha256', value: SHA256 },
    { type: 'filename', value: 'c.dll' },
  ];
  const Tag = [{ name: 'misp-galaxy:mitre-malware="Contoh - S0001"' }, { name: 'misp-galaxy:threat-actor="Geng"' }];
  const event = mispEvent(1, attributes, { Tag, Object: [{ name: 'file', Attribute: file }] });
  const { items, rejections } = await parseFile(source, { response: [event] });
  expect(items.map((item) => item.data)).toMatchObject([
    { value: SHA256, fileName: 'a|b.exe', status: 'listed', families: ['Contoh'], tags: ['Geng'], isRestricted: false },
    { value: 'c2.example', status: 'context', event: 'Operasi Uji' },
    { value: '192.0.2.1', status: 'context' },
    { value: '[2001:db8::1]:443', status: 'revoked' },
    { value: 'http://palsu.example/masuk', feed: 'phishing', isRestricted: true },
    { value: MD5, hashes: [SHA256], fileName: 'c.dll' },
    { value: SHA256, hashes: [MD5] },
    { value: 'c.dll', type: 'filename' },
  ]);
  expect(rejections).toEqual([
    { position: 4, reason: 'not_an_indicator' },
    { position: 6, reason: 'bad_indicator' },
  ]);
});

test('a feed is read from its folder or a zip, and a manifest without its events fails', async () => {
  const manifest = JSON.stringify({ [uuid(1)]: { timestamp: 1 }, [uuid(2)]: { timestamp: '2' } });
  const files = {
    'manifest.json': manifest,
    'hashes.csv': 'a,b',
    [`${uuid(1)}.json`]: JSON.stringify(mispEvent(1, [{ type: 'hostname', value: 'a.example' }])),
    [`${uuid(2)}.json`]: JSON.stringify(mispEvent(2, [{ type: 'text', value: 'catatan' }])),
  };
  for (const feed of [folderOf(files), zipOf(files)])
    expect(await parseFile(source, feed)).toMatchObject({
      items: [{ data: { value: 'a.example' } }],
      failure: undefined,
    });
  expect((await parseFile(source, manifest)).failure).toContain('not beside it');
});
