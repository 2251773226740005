import { afterAll, expect, test } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { LEAK, photoWithPosition } from '#test/collected.ts';
import { folderOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { selectRecords } from '../intel/record-reader.ts';

const ronda = await startInstallation();
afterAll(() => ronda[Symbol.asyncDispose]());
const stored = async (kind) => (await selectRecords(ronda.context.corpus, sql`kind = ${kind}`)).map(({ data }) => data);
const imported = async (format, content) => (await ronda.import(format, content, { name: format })).counts;

test('an edit updates a message; an older export, or one without files, does not undo it', async () => {
  const chat = (more) => ({
    name: 'Kanal',
    type: 'public_channel',
    id: 5,
    messages: [{ id: 1, type: 'message', date: '2026-01-02T03:04:05', text: LEAK, photo: 'p.jpg', ...more }],
  });
  const edited = chat({ text: 'diubah', edited: '2026-01-03T00:00:00' });
  expect(await imported('telegram', chat())).toMatchObject({ read: 1, added: 1 });
  const whole = folderOf({ 'result.json': edited, 'p.jpg': photoWithPosition() });
  expect(await imported('telegram', whole)).toMatchObject({ updated: 1 });
  expect(await imported('telegram', { chats: { list: [chat(), edited] } })).toMatchObject({ duplicate: 2 });
  expect(await stored('message')).toMatchObject([{ text: 'diubah', attachments: [{ gps: { latitude: -6.5 } }] }]);
  expect(await ronda.context.corpus.select(sql`SELECT login FROM credentials`)).toEqual([
    { login: 'sari@example.com' },
  ]);
});

test('an unchanged page is a duplicate, and a changed one a new version', async () => {
  const page = (text) => JSON.stringify({ url: 'https://forum.example/', text });
  expect(await imported('documents', page('satu'))).toMatchObject({ added: 1 });
  expect(await imported('documents', `${page('satu')}\n${page('dua')}`)).toMatchObject({ added: 1, duplicate: 1 });
  expect((await stored('page')).map(({ text }) => text).sort()).toEqual(['dua', 'satu']);
});
