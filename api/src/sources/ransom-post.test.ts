import { expect, test } from 'vitest';
import { parseFile, post } from '#test/fixtures.ts';
import { source } from './ransomwatch/source.ts';

const read = async (...posts) => (await parseFile(source, posts)).items;

test("a time is UTC with or without a zone, whatever the server's zone", async () => {
  const times = ['2026-03-04 01:02:03.400000', '2026-03-04T01:02:03.400000+00:00', '2026-03-04T08:02:03.4+07:00'];
  const records = await read(...times.map((discovered) => post('PT Contoh', { discovered })));
  expect(records.map((record) => record.happenedAt.toISOString())).toEqual(Array(3).fill('2026-03-04T01:02:03.400Z'));
});

test.each([
  [post('Contoh.co.id'), ['contoh.co.id']],
  [post('EXAMPLE.COM- DIRETAS', { website: 'https://https://example.org/' }), ['example.com', 'example.org']],
  [post('*.example.com'), ['example.com']],
  [post('example.com | example.org'), ['example.com', 'example.org']],
  [post('https://www.example.com/'), ['example.com']],
  [post('PT Contoh', { website: 'https:/www.example.net/id ' }), ['example.net']],
  [post('PT Contoh', { description: 'Negara: ID |\nWebsite: example.org |\nMitra example.com' }), ['example.org']],
  [post('contohpanjang.co...'), undefined],
  [post('ex*ple.com', { website: 'www.e?????e.com' }), undefined],
  [post('Contoh S.p.A. pt.2'), undefined],
])('the domains of %j are %j', async (row, domains) => {
  expect((await read(row))[0].data.domains).toEqual(domains);
});

test('a masked name is marked, and two victims behind one mask stay two', async () => {
  const records = await read(
    post('P* C***** A****', { description: 'satu' }),
    post('P* C***** A****', { description: 'dua' }),
    post('*.example.com'),
  );
  expect(records.map((record) => record.data.isMasked)).toEqual([true, true, false]);
  expect(records[0].identity).not.toBe(records[1].identity);
});

test("secrets and control characters in a group's text are not kept", async () => {
  const [{ data }] = await read(
    post('PT\u202e Contoh\0', { description: 'admin@example.com:bocor123\nPassword: arsip456\nNIK 3171010101900001' }),
  );
  expect(data).toMatchObject({
    victim: 'PT Contoh',
    description: 'admin@example.com:••••••••\nPassword: ••••••••\nNIK ••••••••',
  });
});

test('a bad row is set aside with its place and field, and the rest is read', async () => {
  const { items, rejections } = await parseFile(source, [
    post('Satu', { website: 7, description: null }),
    post(' '),
    'teks',
    post('Dua', { discovered: '04/03/2026' }),
  ]);
  expect(items.map((item) => item.data.victim)).toEqual(['Satu']);
  expect(rejections).toEqual([
    { position: 2, reason: 'bad_field', field: 'post_title' },
    { position: 3, reason: 'not_a_record' },
    { position: 4, reason: 'bad_field', field: 'discovered' },
  ]);
});

test.each([
  ['<html><body><p>Pindah ke example.org</p></body></html>', /web page/],
  ['{"error":"rate limited","details":[]}', /expected a JSON list/],
  [JSON.stringify([post('Satu'), post('Dua')]).slice(0, -20), /cut off or malformed/],
  [JSON.stringify([post('Satu')]).slice(0, -1), /cut off or malformed/],
  ['['.repeat(1000), /malformed/],
  ['[{"Name":"format lain"}]', /nothing in it could be read/],
])('%s fails', async (content, cause) => {
  expect((await parseFile(source, content)).failure).toMatch(cause);
});
