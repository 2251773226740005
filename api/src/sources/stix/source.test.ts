import { expect, test } from 'vitest';
import { parseFile } from '#test/fixtures.ts';
import { stixIndicator } from '#test/threat-fixtures.ts';
import { indicatorsIn } from './pattern.ts';
import { source } from './source.ts';

const SHA256 = 'ab'.repeat(32);

test.each([
  ["[ ipv4-addr:value='192.0.2.1/32' OR domain-name:value = 'A.example' ]", ['192.0.2.1', 'a.example']],
  [String.raw`[file:name = 'C:\\it\'s ] OR.exe']`, [String.raw`C:\it's ] OR.exe`]],
  [String.raw`[process:name = 'x\' OR domain-name:value = \'a.example']`, []],
  [`[file:name = 'svchost.exe' AND file:hashes.'SHA-256' = '${SHA256}']`, [SHA256]],
  ["[domain-name:value IN ('a.example', 'b.example')] WITHIN 5 SECONDS", ['a.example', 'b.example']],
  ["[network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '192.0.2.2']", ['192.0.2.2']],
  ["[url:value != 'http://a.example' OR url:value NOT = 'http://b.example' OR url:value LIKE 'http://c.example%']", []],
  ["[domain-name:value = 'a.example", []],
])('%s', (pattern, values) => {
  expect(indicatorsIn(pattern).map(({ value }) => value)).toEqual(values);
});

test('an indicator takes its family and campaign from relationships, and only its newest version counts', async () => {
  const first = stixIndicator(1, "[domain-name:value = 'a.example']");
  const second = stixIndicator(2, "[domain-name:value = 'b.example']");
  const link = (id, target_ref, revoked) => ({
    ...{ type: 'relationship', id, relationship_type: 'indicates' },
    ...{ source_ref: first.id, target_ref, revoked },
  });
  const objects = [
    link('relationship--1', 'malware--1'),
    link('relationship--2', 'malware--2', true),
    link('relationship--3', 'campaign--1'),
    first,
    { ...second, revoked: true, modified: '2026-02-01T00:00:00Z' },
    second,
    stixIndicator(3, 'rule x {}', { pattern_type: 'yara' }),
    { type: 'malware', id: 'malware--1', name: 'Contoh RAT' },
    { type: 'malware', id: 'malware--2', name: 'Keliru' },
    { type: 'campaign', id: 'campaign--1', name: 'Operasi Uji' },
  ];
  const { items, rejections } = await parseFile(source, { type: 'bundle', objects });
  expect(items.map((item) => item.data)).toMatchObject([
    { value: 'a.example', status: 'listed', families: ['Contoh RAT'], event: 'Operasi Uji' },
    { value: 'b.example', status: 'revoked' },
  ]);
  expect(rejections).toEqual([{ position: 7, reason: 'no_value_in_pattern' }]);
});
