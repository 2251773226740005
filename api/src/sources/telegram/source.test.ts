import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEAK, loginsOf, photoWithPosition, recordsOf, SECRET, storedOf } from '#test/collected.ts';
import { folderOf, parseFile, zipOf } from '#test/fixtures.ts';
import { source } from './source.ts';

const message = (more) => ({
  id: 1,
  type: 'message',
  date_unixtime: '1700000000',
  from: 'Budi',
  from_id: 'user7',
  text: '',
  ...more,
});
const chat = (...messages) => ({ name: 'Kanal Uji', type: 'public_channel', id: 55, messages });
const read = async (content) => recordsOf(await parseFile(source, content));

test('text is joined from its parts, with polls and the targets of links', async () => {
  const [mixed, poll] = await read(
    chat(
      message({
        text: [
          'data ',
          { type: 'bold', text: 'Bank' },
          { type: 'text_link', text: ' Contoh', href: 'https://example.org/a' },
        ],
      }),
      message({ id: 2, poll: { question: 'Siapa?', answers: [{ text: 'Satu' }, { text: 'Dua' }] } }),
    ),
  );
  expect(mixed).toMatchObject({
    happenedAt: new Date('2023-11-14T22:13:20Z'),
    data: {
      text: 'data Bank Contoh',
      messageId: 1,
      channel: { id: '55', title: 'Kanal Uji' },
      sender: { id: '7', title: 'Budi' },
    },
  });
  expect(mixed.data.indicators).toContainEqual({ type: 'url', value: 'https://example.org/a' });
  expect(poll.data.text).toBe('Siapa?\nSatu\nDua');
});

test('every form of export gives the same record', async () => {
  const one = chat(message({ text: 'halo' }));
  const old = message({
    text: 'halo',
    date_unixtime: undefined,
    date: '2023-11-14T22:13:20',
    edited: '1970-01-01T07:00:00',
    from_id: 2 ** 32 + 7,
  });
  const expected = await read(one);
  expect(expected).toHaveLength(1);
  for (const content of [
    { about: '', contacts: { list: [{ messages: [1] }] }, chats: { list: [{ ...chat(), id: 9 }, one] } },
    { chats: { list: [] }, left_chats: { list: [one] } },
    { id: 55, messages: one.messages, name: one.name, type: one.type },
    { ...chat(old), id: 2 ** 33 + 55 },
    folderOf({ 'result.json': one, 'notes.json': '{', 'files/result.json': chat(message({ id: 8 })) }),
    folderOf({ 'export.zip': zipOf({ 'Chat/result.json': JSON.stringify(one), 'Chat/a.txt': 'a' }), 'b.txt': 'b' }),
  ])
    expect(await read(content)).toEqual(expected);
});

test.each([
  ['folder', folderOf],
  ['zip', zipOf],
])('attachments are read from a %s, and credentials follow their message', async (_name, pack) => {
  const json = chat(
    message({ id: 1, file: 'files/a.txt' }),
    message({ id: 2, photo: 'photos/p.jpg' }),
    message({
      id: 3,
      file: '(File not included. Change data exporting settings to download.)',
      file_name: 'denah.dwg',
    }),
    message({ id: 4, file: '../b.txt' }),
  );
  const result = await parseFile(
    source,
    pack({
      'x/result.json': JSON.stringify(json),
      'x/files/a.txt': LEAK,
      'x/photos/p.jpg': photoWithPosition(),
      'b.txt': 'luar',
    }),
  );
  expect(result.items.map((item) => item.kind ?? item.login)).toEqual([
    'message',
    'sari@example.com',
    'message',
    'message',
    'message',
  ]);
  expect(recordsOf(result).map(({ data }) => data.attachments[0])).toMatchObject([
    { name: 'a.txt', wasMasked: true },
    { name: 'p.jpg', type: 'image', gps: { latitude: -6.5 } },
    { name: 'denah.dwg', type: 'blueprint', size: undefined },
    { name: 'b.txt', size: undefined },
  ]);
  expect(result.rejections).toEqual([]);
});

test('a service entry is stored only if it has words, and a bad entry is rejected', async () => {
  const service = (more) => message({ type: 'service', ...more });
  const result = await parseFile(
    source,
    chat(
      service({ action: 'phone_call' }),
      service({ title: 'Nama baru' }),
      5,
      message({ id: 'x' }),
      message({ date_unixtime: 'x' }),
    ),
  );
  expect(result.items.map(({ data }) => data.text)).toEqual(['Nama baru']);
  expect(result.rejections).toEqual([
    { position: 3, reason: 'not_a_record' },
    { position: 4, reason: 'bad_field', field: 'id' },
    { position: 5, reason: 'bad_field', field: 'date' },
  ]);
});

test.each([
  ['<!DOCTYPE html><html>', /export again .*JSON/],
  [folderOf({ 'messages.html': '<html>', 'css/style.css': 'a{}' }), /export again .*JSON/],
  [folderOf({ 'a.txt': 'a', 'b.txt': 'b' }), /no result.json/],
  [{ error: 'x' }, /expected a Telegram export/],
  [JSON.stringify(chat(message())).slice(0, -2), /cut off/],
])('a wrong file says what is wrong (%#)', async (content, failure) => {
  expect((await parseFile(source, content)).failure).toMatch(failure);
});

test('a password is stored nowhere, however the text is split and whatever else the entry holds', async () => {
  const entries = fc.tuple(
    fc.nat(LEAK.length),
    fc.constantFrom('edited', 'from_id', 'poll', 'photo', 'text_entities', 'inline_bot_buttons'),
    fc.jsonValue(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(entries, { minLength: 1 }), async (cases) => {
      const messages = cases.map(([at, key, value], id) =>
        message({ id, [key]: value, from: LEAK, text: [LEAK.slice(0, at), { type: 'code', text: LEAK.slice(at) }] }),
      );
      const result = await parseFile(source, { ...chat(...messages), name: `password: ${SECRET}` });
      expect(loginsOf(result)).toEqual(cases.map(() => LEAK));
      expect(storedOf(result)).not.toContain(SECRET);
    }),
    { numRuns: 25 },
  );
});
