import { brotliCompressSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { LEAK, loginsOf, photoWithPosition, recordsOf, SECRET, storedOf, wordFile } from '#test/collected.ts';
import { folderOf, parseFile, zipOf } from '#test/fixtures.ts';
import { stealerLog } from '#test/stealer-logs.ts';
import { source } from './source.ts';

const jsonLines = (...rows) => rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');
const pagesOf = (result) => recordsOf(result).map(({ data }) => data);
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function warcRecord(type, url, ...parts) {
  const block = joined(...parts);
  const head = `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nWARC-Date: 2026-03-14T01:02:03Z`;
  return joined(`${head}\r\nContent-Length: ${block.length}\r\n\r\n`, block, '\r\n\r\n');
}
const response = (path, headers, ...body) =>
  warcRecord(
    'response',
    `https://forum.example/${path}`,
    ['HTTP/1.1 200 OK', ...headers, '', ''].join('\r\n'),
    ...body,
  );

test.each([
  ['folder', folderOf],
  ['zip', zipOf],
])('the files of a %s are told apart by content', async (_name, pack) => {
  const result = await parseFile(
    source,
    pack({
      'a.dat': iconv.encode('<html><meta charset="windows-1251"><title>Утечка</title><p>база', 'win1251'),
      'b.html.txt': 'catatan  \r\nlama',
      'c.txt': jsonLines({ title: 'Kiriman', text: 'isi', attachments: [{ path: 'files/d.txt' }] }),
      'e.jpg': photoWithPosition(),
      'f.docx': wordFile('<w:p><w:t>surat</w:t></w:p>'),
      'files/d.txt': 'lampiran',
      'g.zip': zipOf({ 'h.txt.gz': gzipSync('dalam') }),
      'i.txt': ' \n',
    }),
  );
  expect(
    pagesOf(result).map(({ title, text, attachments }) => [
      title,
      text,
      ...attachments.map((file) => file.text ?? file.type),
    ]),
  ).toEqual([
    ['Утечка', 'база'],
    ['b.html.txt', 'catatan\nlama'],
    ['Kiriman', 'isi', 'lampiran'],
    ['e.jpg', '', 'image'],
    ['f.docx', '', 'surat'],
    ['h.txt', 'dalam'],
  ]);
  expect(result.rejections).toEqual([{ file: 'input/i.txt', position: 0, reason: 'no_text' }]);
});

describe('JSON Lines', () => {
  test('every field is read', async () => {
    const claim = { victim: 'PT Contoh', domains: ['example[.]com'], country: 'id', sector: 'Bank' };
    const row = {
      url: 'hxxps://forum[.]example/t/1',
      html: '<title>Judul</title><a href="/x">isi</a>',
      date: '2026-03-14',
      author: 'penjual',
      underground: true,
      claim,
      attachments: [{ name: 'a.txt', base64: btoa('halo') }],
    };
    const [record] = recordsOf(await parseFile(source, jsonLines(row)));
    expect(record).toMatchObject({ happenedAt: new Date('2026-03-14'), revisedAt: new Date('2026-03-14') });
    expect(record.data).toMatchObject({
      url: 'https://forum.example/t/1',
      title: 'Judul',
      text: 'isi',
      author: 'penjual',
      isUnderground: true,
      claim: { ...claim, domains: ['example.com'], country: 'ID' },
      attachments: [{ name: 'a.txt', text: 'halo', size: 4 }],
    });
    expect(record.data.indicators).toContainEqual({ type: 'url', value: 'https://forum.example/x' });
  });

  test('a bad line costs only itself', async () => {
    const rows = [
      '{"text',
      { text: 'a', date: '14/03/2026' },
      '',
      { url: 'https://example.com' },
      { text: 'b', claim: {} },
      { text: 'c', date: null, attachments: [{ path: '../x' }] },
      `{"text":"${'x'.repeat(16e6)}"}`,
    ];
    const result = await parseFile(source, jsonLines(...rows));
    expect(pagesOf(result).map(({ text }) => text)).toEqual(['c']);
    expect(result.rejections.map((each) => Object.values(each).join(' '))).toEqual([
      '1 not_a_record',
      '2 bad_field date',
      '4 bad_field text',
      '5 bad_field claim.victim',
      '6 attachment_missing',
      '7 record_too_long',
    ]);
  });

  test.each([[[{ text: 'a' }]], [JSON.stringify({ text: 'a' }, null, 2)]])(
    'other JSON is refused (%#)',
    async (content) => {
      expect((await parseFile(source, content)).failure).toMatch(/one record on each line/);
    },
  );

  test('Tor and I2P pages are never underground', async () => {
    const rows = ['forum.example', `${'a'.repeat(56)}.onion/x`, 'http://forum.i2p'].map((url) => ({ url, text: 'a' }));
    const result = await parseFile(source, jsonLines(...rows), { isUnderground: true });
    expect(pagesOf(result).map((page) => page.isUnderground)).toEqual([true, false, false]);
  });

  test('an identity follows the masked text, and tells nothing of a password', async () => {
    const rows = [LEAK, `${LEAK}99`, `baru\n${LEAK}`].map((text) => ({ url: 'https://forum.example/', text }));
    const [first, same, changed] = recordsOf(await parseFile(source, jsonLines(...rows))).map(
      ({ identity }) => identity,
    );
    expect(same).toBe(first);
    expect(changed).not.toBe(first);
  });
});

describe('WARC', () => {
  const packed = gzipSync('<p>dua</p>');
  const records = [
    warcRecord('request', 'https://forum.example/1', 'GET /1 HTTP/1.1\r\n\r\n'),
    response('1', ['Content-Type: text/html; charset=koi8-r'], iconv.encode('один<br>', 'koi8-r')),
    response(
      '2',
      ['Transfer-Encoding: chunked', 'Content-Encoding: gzip'],
      '5\r\n',
      packed.subarray(0, 5),
      `\r\n${(packed.length - 5).toString(16)}\r\n`,
      packed.subarray(5),
      '\r\n0\r\n\r\n',
    ),
    response('3', ['Content-Encoding: br'], brotliCompressSync('tiga')),
    response('p.jpg', [], photoWithPosition()),
    response('rusak', ['Content-Encoding: gzip'], packed.subarray(0, 14)),
    warcRecord('response', 'https://forum.example/4', 'HTTP/1.1 404 Not Found\r\n\r\nhilang'),
    warcRecord('resource', '<https://forum.example/5>', 'lima'),
  ];

  test.each([
    ['plain', joined(...records)],
    ['gzip', joined(...records.map((record) => gzipSync(record)))],
  ])('a %s file gives its responses and resources', async (_name, content) => {
    const result = await parseFile(source, content);
    expect(
      pagesOf(result).map(({ url, text, attachments }) => `${url.slice(22)} ${text || attachments[0].type}`),
    ).toEqual(['1 один', '2 dua', '3 tiga', 'p.jpg image', '5 lima']);
    expect(result.items[0].happenedAt).toEqual(new Date('2026-03-14T01:02:03Z'));
    expect(result).toMatchObject({ rejections: [{ position: 6, reason: 'response_unread' }], failure: undefined });
  });

  test('a file that is cut inside a record fails, after the records before it', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: records[2].length - 5 }), async (length) => {
        const result = await parseFile(source, joined(records[1], records[2].subarray(0, length)));
        expect([result.items.length, result.failure]).toEqual([1, expect.stringContaining('cut off')]);
      }),
      { numRuns: 25 },
    );
  });
});

test('a password is stored nowhere, whatever carries it', async () => {
  const carriers = [
    (text) => text,
    (text) => `<html><title>${LEAK}</title><pre>${text}</pre>`,
    (text) => response(`in?password=${encodeURIComponent(SECRET)}`, [], text),
    (text) => jsonLines({ text, title: LEAK, author: LEAK, url: 'https://sari:Rahasia7731@example.com/' }),
    (text) => jsonLines({ attachments: [{ name: LEAK, base64: Buffer.from(text).toString('base64') }] }),
  ];
  const prose = fc.stringMatching(/^[a-z .,:@é\n]{0,60}$/);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...carriers),
      prose,
      prose,
      fc.constantFrom(Buffer.from, gzipSync),
      async (carry, before, after, pack) => {
        const result = await parseFile(source, pack(carry(`${before}\n${LEAK}\n${after}`)));
        expect(loginsOf(result)).toContain(LEAK);
        expect(storedOf(result)).not.toContain('Rahasia');
      },
    ),
    { numRuns: 60 },
  );
});

test('the files of a stealer log are rejected, and the documents beside them are read', async () => {
  const files = { 'catatan.txt': 'Rapat pagi.', ...stealerLog('Lumma', { folder: 'log' }) };
  for (const content of [zipOf(files), folderOf(files)]) {
    const { items, rejections } = await parseFile(source, content);
    expect([items.map(({ data }) => data.text), rejections.map(({ reason }) => reason)]).toEqual([
      ['Rapat pagi.'],
      Array(4).fill('stealer_log'),
    ]);
  }
});
