import { expect, test } from 'vitest';
import { parseFile } from '#test/fixtures.ts';
import { rssFeed } from '#test/threat-fixtures.ts';
import { parseFeedDate } from './date.ts';
import { source } from './source.ts';

test.each([
  ['Thu, 24 Jul 2025 17:34:13 -0400', '2025-07-24T21:34:13.000Z'],
  ['Thu, 12 Jun 2025 10:29:54 EDT', '2025-06-12T14:29:54.000Z'],
  ['Jul 23, 2025 00:00:00-0500', '2025-07-23T05:00:00.000Z'],
  ['Sen, 5 Mei 25 9:00 WIB', '2025-05-05T02:00:00.000Z'],
  ['1 March 2025 10:00:00 GMT+0700', '2025-03-01T03:00:00.000Z'],
  ['2022-12-17', '2022-12-17T00:00:00.000Z'],
  ['30 Feb 2025', undefined],
  ['01/02/2025', undefined],
])('%s is %s', (text, expected) => {
  expect(parseFeedDate(text)?.toISOString()).toBe(expected);
});

test.each([
  rssFeed(
    '<title>A &amp; B</title><link>/a</link><description>&lt;p>isi&lt;/p></description><pubDate>5 Jan 2026</pubDate>',
  ),
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>Kabar</title><entry><id>1</id><title>A &amp; B</title>
    <link rel="edit" href="https://kabar.example/x"/><link href="https://kabar.example/a"/>
    <updated>2026-01-05T07:00:00+07:00</updated><content type="html">&lt;p>isi&lt;/p></content></entry></feed>`,
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
    xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Kabar</title></channel><item><title>A &amp; B</title>
    <link>https://kabar.example/a</link><description>isi</description><dc:date>2026-01-05</dc:date></item></rdf:RDF>`,
])('RSS, Atom and RDF give the same article, and fail when cut off', async (xml) => {
  const [{ data, happenedAt }] = (await parseFile(source, xml)).items;
  expect(data).toEqual({
    title: 'A & B',
    link: 'https://kabar.example/a',
    publisher: 'Kabar',
    text: 'isi',
    indicators: [],
  });
  expect(happenedAt).toEqual(new Date('2026-01-05'));
  expect((await parseFile(source, xml.slice(0, -12))).failure).toBe('the feed is cut off');
});

test('an article keeps no script, password or odd link, in the encoding that its feed declares', async () => {
  const body = '<![CDATA[<script>x()</script><p>CVE-2026-1234 at c2[.]example.net</p><p>password: Rahasia-77</p>]]>';
  const xml = rssFeed(`<title>Café</title><link>javascript:x()</link><description>${body}</description>`);
  const { items } = await parseFile(source, Buffer.from(xml.replace('?>', ' encoding="ISO-8859-1"?>'), 'latin1'));
  const [{ title, link, text, indicators }] = items.map((item) => item.data);
  expect([title, link, indicators.map(({ value }) => value)]).toEqual([
    'Café',
    undefined,
    ['CVE-2026-1234', 'c2.example.net'],
  ]);
  expect(text).not.toMatch(/Rahasia|x\(\)/);
});
