import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { lines, parseFile, zipOf } from '#test/fixtures.ts';
import { source } from './source.ts';

const rows = [
  ['staf1@example.com', 'kopi:susu;7|7'],
  ['staf2@example.com', 'café €5–ü'],
  ['https://vpn.example.com:8443/masuk', 'staf3', 'teh manis'],
];
const text = (separator = ':', ending = '\n') => rows.map((row) => row.join(separator) + ending).join('');
const clean = await parseFile(source, text());

test('the clean file gives its three records', () => {
  expect(clean.items.map((item) => [item.url, item.login, item.password].filter(Boolean))).toEqual(rows);
});

const encodings = ['utf8', 'utf-16le', 'utf-16be']
  .flatMap((name) => [
    { name, addBOM: true },
    { name, addBOM: false },
  ])
  .concat({ name: 'windows-1252', addBOM: false });

test.each(encodings)(
  '$name (mark: $addBOM) reads the same with every line ending and separator, plain or packed',
  async ({ name, addBOM }) => {
    for (const ending of ['\n', '\r\n', '\r']) {
      for (const separator of [':', ';', '|', '\t']) {
        const bytes = iconv.encode(text(separator, ending), name, { addBOM });
        for (const file of [bytes, gzipSync(bytes), zipOf({ 'list.txt': bytes })])
          expect(await parseFile(source, file)).toEqual(clean);
      }
    }
  },
);

test.each(['utf-16le', 'utf-16be'])('%s with no mark is still told under a banner of blocks', async (name) => {
  const banner = `${'█─'.repeat(30)}\r\n`.repeat(60);
  expect((await parseFile(source, iconv.encode(banner + text(), name))).items).toEqual(clean.items);
});

test('an accent far into a file is read by its own line, whatever came before', async () => {
  const filler = `${lines(30_000, (n) => `staf${n}@example.com:sandi`)}\n`;
  const file = Buffer.concat([
    Buffer.from(`${filler}a@example.com:é\n`),
    iconv.encode('b@example.com:é\n', 'windows-1252'),
  ]);
  expect((await parseFile(source, file)).items.slice(-2).map((item) => item.password)).toEqual(['é', 'é']);
});

test('lines that cannot be read are counted, with their numbers and reasons', async () => {
  const { items, rejections } = await parseFile(
    source,
    `*** GRATIS ***\r\n\r\n${text(':', '\r\n')}rusak\r\n${'x'.repeat(3_000_000)}\r\na@example.com:`,
  );
  expect(items).toEqual(clean.items);
  expect(rejections).toEqual([
    { position: 1, reason: 'banner' },
    { position: 6, reason: 'no_separator' },
    { position: 7, reason: 'too_long' },
    { position: 8, reason: 'no_password' },
  ]);
});

test('a cut-off archive fails, and its unfinished line is never a credential', async () => {
  const packed = gzipSync(lines(60_000, (n) => `staf${n}@example.com:sandi-${n}-utuh`));
  const { items, failure } = await parseFile(source, packed.subarray(0, packed.length * 0.8));
  expect(failure).toMatch(/cut off or damaged/);
  expect(items.length).toBeGreaterThan(10_000);
  expect(items.filter((item) => !item.password.endsWith('-utuh'))).toEqual([]);
});

const wrongChecksum = zipOf({ 'a.txt': text() });
wrongChecksum[wrongChecksum.indexOf('PK\x01\x02', 0, 'latin1') + 16] ^= 1;

test.each([
  ['an empty file', '', /empty/],
  ['a web page', '\n<!DOCTYPE html><html><body>a@example.com:x</body></html>', /web page/],
  ['JSON', '[\n  {\n    "a": "b"\n  }\n]', /nothing in it could be read as combo/],
  [
    'a table with more columns',
    'Email\tPassword\tCatatan\na@example.com\tx\tlama',
    /header on line 1 has other columns/,
  ],
  ['a program', Buffer.concat([Buffer.from('\x7fELF'), Buffer.alloc(200)]), /not a text file/],
  ['a RAR archive', Buffer.from('526172211a0700', 'hex'), /RAR/],
  ['a workbook', zipOf({ '[Content_Types].xml': '<Types/>' }), /Office document/],
  ['a zip with no files', zipOf({ 'folder/': '' }), /no files/],
  ['a cut-off zip', zipOf({ 'a.txt': text() }).subarray(0, 60), /cut off or damaged/],
  ['a zip with a wrong checksum', wrongChecksum, /wrong checksum/],
  ['an archive that expands without end', gzipSync(Buffer.alloc(70 * 2 ** 20, 'x')), /expands to over 200 times/],
])('%s fails with its cause', async (_name, content, cause) => {
  expect((await parseFile(source, content)).failure).toMatch(cause);
});

test('a cookie is never a credential', async () => {
  const cookies = ['\t', ':', '|'].flatMap((gap) =>
    ['example.com', '.example.com', 'localhost'].map((host) =>
      [host, 'TRUE', '/', 'TRUE', 0, 'sid', 'Kue123'].join(gap),
    ),
  );
  const { items, rejections } = await parseFile(source, `${text()}${cookies.join('\n')}`);
  expect(items).toEqual(clean.items);
  expect(rejections.map(({ reason }) => reason)).toEqual(cookies.map(() => 'not_a_login'));
});
