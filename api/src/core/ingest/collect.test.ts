import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { utils, write } from 'xlsx';
import { memoryFile } from '#platform/files/memory-file.ts';
import { LEAK, photoWithPosition, SECRET, wordFile } from '#test/collected.ts';
import { lines, zipOf } from '#test/fixtures.ts';
import { collect } from './collect.ts';

async function collected(raw) {
  const { credentials, ...rest } = await collect({ text: '', ...raw });
  const logins = (await Array.fromAsync(credentials)).flat().map(({ login, password }) => `${login}:${password}`);
  return { ...rest, logins, file: rest.content.attachments[0] };
}

const attach = (content, name = 'berkas') => ({ name, file: memoryFile(name, Buffer.from(content)) });
const attached = (content) => collected({ attachments: [attach(content)] });
const bytes = (hex, rest = '') =>
  Buffer.concat([Buffer.from(hex, 'hex'), Buffer.alloc(600), Buffer.from(rest, 'utf16le')]);
const base64 = (content) => Buffer.from(content).toString('base64');
const mail = (type, body) =>
  `From: a@example.org\r\nSubject: Halo\r\nContent-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64(body)}\r\n`;
const workbook = (bookType, rows) =>
  write(utils.book_new(utils.aoa_to_sheet(rows)), { type: 'buffer', bookType, bookSST: true, compression: true });
const TABLE = [
  ['id', 'note', 'email', 'password'],
  [1, null, 'sari@example.com', SECRET],
];

test('a password is masked in every field, and link targets become indicators', async () => {
  const { content, logins } = await collected({
    title: `dijual ${SECRET}`,
    text: `baru\u202e\r\n${LEAK}`,
    links: [
      'https://files.example.org/a',
      `https://example.net/in?password=${SECRET}`,
      `https://example.net/${SECRET}`,
    ],
    attachments: [{ name: `password: ${SECRET}` }],
    claim: { victim: `PT Contoh password: ${SECRET}`, domains: ['https://Example.com/', '?'], country: 'id' },
  });
  expect(JSON.stringify(content)).not.toMatch(/Rahasia|\u202e/);
  expect(logins).toEqual([LEAK]);
  expect(content).toMatchObject({ credentialCount: 1, claim: { domains: ['example.com'], country: 'ID' } });
  expect(content.indicators).toContainEqual({ type: 'url', value: 'https://files.example.org/a' });
});

test('a text is masked before it is cut, and credentials past the cut are kept', async () => {
  const { content, logins } = await collected({
    text: `${'kata\n'.repeat(39_995)}${LEAK}\n${'kata\n'.repeat(99)}b@example.com:Lain#99x`,
  });
  expect(content.isCut).toBe(true);
  expect(content.text.length).toBeLessThanOrEqual(200_000);
  expect(content.text).not.toContain('Rah');
  expect(logins).toEqual([LEAK, 'b@example.com:Lain#99x']);
});

test('a record is bounded in text, indicators and attachments', async () => {
  const attachments = Array.from({ length: 101 }, (_, index) => attach(index < 6 ? 'kata '.repeat(45_000) : 'kata'));
  const { content, faults } = await collected({ text: lines(2100, (n) => `lihat h${n}.example.com`), attachments });
  expect([content.indicators.length, content.attachments.length]).toEqual([2000, 100]);
  expect([content, ...content.attachments].map(({ text }) => text).join('').length).toBeLessThanOrEqual(1_000_000);
  expect(faults).toEqual([{ reason: 'too_many_attachments' }]);
});

describe('an attachment', () => {
  test.each([
    ['image', photoWithPosition()],
    ['image', '<svg xmlns="http://www.w3.org/2000/svg"></svg>'],
    ['document', 'BMW dijual'],
    ['document', '%PDF-1.4\n'],
    ['document', wordFile('')],
    ['executable', '#!/bin/sh\necho halo'],
    ['executable', bytes('4d5a')],
    ['executable', zipOf({ 'classes.dex': 'dex' })],
    ['compressed', zipOf({ 'a.txt': 'a' })],
    ['compressed', bytes('526172211a0700')],
    ['email', mail('text/plain', 'halo')],
    ['email', bytes('2142444e')],
    ['email', bytes('d0cf11e0a1b11ae1', '__substg1.0_0037001F')],
    ['audio', bytes('664c6143')],
    ['blueprint', bytes('414331303237')],
    ['blueprint', '  0\r\nSECTION\r\n  2\r\nHEADER'],
    ['other', bytes('0102')],
  ])('is classed as %s by its content (%#)', async (type, content) => {
    expect((await collected({ attachments: [attach(content, 'lagu.mp3')] })).file.type).toBe(type);
  });

  test('in which nothing is masked is kept, and a photo gives its position', async () => {
    const content = photoWithPosition();
    const sha256 = hash('sha256', content);
    const { file, originals } = await attached(content);
    expect(file).toMatchObject({ sha256, wasMasked: false, gps: { latitude: -6.5, longitude: 106.75 } });
    expect(originals).toEqual([{ sha256, content }]);
  });

  test.each([
    ['xlsx', workbook('xlsx', [['Anggaran'], [12]])],
    ['ods', workbook('ods', [['Anggaran'], [12]])],
    ['HTML', '<html><p>Anggaran</p><p>12</p>'],
  ])('that is a harmless %s gives its text and is kept', async (_name, content) => {
    const { file, originals } = await attached(content);
    expect([file.text, originals.length]).toEqual(['Anggaran\n12', 1]);
  });

  test.each([
    ['text', `daftar\n${LEAK}`],
    ['UTF-16', iconv.encode(`daftar\r\n${LEAK}`, 'utf16')],
    ['HTML', `<html><p>sari&#64;example.com:<b>${SECRET}</b>`],
    ['CSV', TABLE.join('\n')],
    ['mail', mail('text/plain', LEAK)],
    ['a zip in a mail', mail('application/zip', zipOf({ 'a.txt': LEAK }))],
    [
      'a mailbox',
      [mail('text/plain', 'halo'), mail('text/html', LEAK)].map((one) => `From a Mon\r\n${one}\r\n`).join(''),
    ],
    ['docx', wordFile(`<w:p><w:r><w:t>sari@example.com:</w:t></w:r><w:r><w:t>${SECRET}</w:t></w:r></w:p>`)],
    ['xlsx', workbook('xlsx', TABLE)],
    ['ods', workbook('ods', TABLE)],
    [
      'odt',
      zipOf({
        mimetype: 'application/vnd.oasis.opendocument.text',
        'META-INF/manifest.xml': '<m/>',
        'content.xml': `<text:p>${LEAK}</text:p>`,
      }),
    ],
    ['gzip in a zip', zipOf({ 'foto.jpg': photoWithPosition(), 'a.gz': gzipSync(LEAK) })],
  ])('of %s gives up its credentials, and is not kept', async (_name, content) => {
    const { file, logins, originals, faults } = await attached(content);
    expect({ logins, originals, faults }).toEqual({ logins: [LEAK], originals: [], faults: [] });
    expect([file.wasMasked, file.sha256]).toEqual([true, undefined]);
    expect(file.text).not.toContain(SECRET);
  });

  test.each([
    ['a comment', `<html><!-- ${LEAK} --><p>halo`],
    ['an old Word file', bytes('d0cf11e0a1b11ae1', LEAK)],
  ])('with a password in %s is not kept', async (_name, content) => {
    expect(await attached(content)).toMatchObject({ originals: [], file: { wasMasked: true } });
  });

  const log = {
    'ID_1/Passwords.txt': `URL: https://example.com\nUSER: sari@example.com\nPASS: ${SECRET}\n\nURL: chrome-extension://a\nUSER: a\nPASS: CURIAN`,
    'ID_1/Cookies/Chrome.txt': '.example.com\tTRUE\t/\tTRUE\t1900000000\tsid\tCURIAN',
    'ID_1/Brute.txt': 'CURIAN',
    'ID_1/Autofill/Chrome.txt': 'Name: pin\nValue: CURIAN',
    'ID_1/Discord/Tokens.txt': 'CURIAN',
    'ID_1/Wallets/passwords.txt': 'USER: dompet\nPASS: CURIAN',
  };
  test.each([
    ['a stealer log', zipOf(log)],
    ['a log in a pack', zipOf({ 'a.zip': zipOf(log) })],
    ['a log in a mail', mail('application/zip', zipOf(log))],
    ['a log with a combo list for its passwords', zipOf({ ...log, 'ID_1/Passwords.txt': `${LEAK}\n\nCURIAN` })],
  ])('that is %s gives its logins and the names of its files, and no more', async (_name, content) => {
    const { file, logins, originals, faults } = await attached(content);
    expect({ logins, originals, faults }).toEqual({ logins: [LEAK], originals: [], faults: [] });
    expect(file.text).toContain(Object.keys(log).join('\n'));
    expect(file.text).not.toContain('CURIAN');
  });

  test('with a log that has no logins is not kept, and what lies beside the log is read', async () => {
    const { file, originals } = await attached(
      zipOf({ 'baca.txt': 'Dijual', 'a/System.txt': 'HWID: 1', 'a/Wallets/seed.txt': 'CURIAN' }),
    );
    expect([file.text, originals]).toEqual(['baca.txt\nDijual\na/System.txt\na/Wallets/seed.txt', []]);
  });

  const encrypted = zipOf({ 'a.txt': LEAK });
  encrypted[encrypted.indexOf('PK\x01\x02') + 8] = 1;
  const bomb = zipOf({ 'a.txt': LEAK });
  bomb.writeUInt32LE(2 ** 31, bomb.indexOf('PK\x01\x02') + 24);
  test.each([
    ['cut off', zipOf({ 'a.txt': LEAK }).subarray(0, 60)],
    ['encrypted', encrypted],
    ['a bomb', bomb],
    ['nested too deep', gzipSync(gzipSync(gzipSync(gzipSync(LEAK))))],
    ['a RAR archive', bytes('526172211a0700')],
  ])('that is %s is reported, and is not kept', async (_name, content) => {
    const faults = [{ reason: 'attachment_unread', field: 'berkas' }];
    expect(await attached(content)).toMatchObject({ faults, originals: [], file: { type: 'compressed' } });
  });

  test('over 10 MB gives every credential, under the header of its table', async () => {
    const rows = lines(2700, (n) => `${n},${'x'.repeat(3900)},u${n}@example.com,Sandi#${n}x`);
    const { content, logins, originals } = await attached(`${TABLE[0]}\n${rows}`);
    expect([content.credentialCount, logins.length, logins.at(-1)]).toEqual([
      2700,
      2700,
      'u2700@example.com:Sandi#2700x',
    ]);
    expect(originals).toEqual([]);
  });
});
