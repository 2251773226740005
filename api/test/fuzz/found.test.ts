// What the fuzzer has found.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readWorkbookVerbatim } from '#platform/spreadsheets/read.ts';
import { findPhrases } from '#shared/catalog/text-query.ts';
import { sources } from '#sources/registry.ts';
import { breach, kevCatalogue, parseFile, post } from '#test/fixtures.ts';
import { mispEvent, rssFeed, stixIndicator } from '#test/threat-fixtures.ts';

test('a damaged xls that asks for more memory than a thread may have is refused, and ends no process', async () => {
  const workbook = gunzipSync(readFileSync(new URL('found/huge-allocation.xls.gz', import.meta.url)));
  await expect(readWorkbookVerbatim(workbook)).rejects.toMatchObject({ reason: 'tooComplex' });
});

test('a feed full of unclosed tags is refused before its parser takes quadratic time, but not one that quotes them', async () => {
  const read = (title) =>
    parseFile(
      sources.find(({ id }) => id === 'rss'),
      rssFeed(`<title>${title}</title>`),
    );
  for (const piece of ['<ar', `<a '">`])
    expect((await read(`${piece.repeat(40_000)}<"`)).failure).toContain('tags that are not closed');
  expect((await read(`<![CDATA[${'a < b '.repeat(2000)}]]>`)).items).toHaveLength(1);
});

test("a channel's page with thousands of tags side by side is refused before it is searched in quadratic time", async () => {
  const source = sources.find(({ id }) => id === 'telegram-channels');
  const date = '<a class="tgme_widget_message_date"><time datetime="2026-01-05T10:00:00Z"></time></a>';
  const page = (tags) =>
    `<div class="tgme_widget_message" data-post="uji/5"><div class="tgme_widget_message_text">${'<i>a</i>'.repeat(tags)}</div>${date}</div>`;
  expect((await parseFile(source, page(4096))).items).toHaveLength(1);
  expect((await parseFile(source, page(5001))).failure).toContain('more than 5000 others');
});

// A pattern that is quadratic in the spaces would outlast the test.
test('a cell that starts with a great many spaces is read', async () => {
  const source = sources.find(({ id }) => id === 'feodo');
  const row = { ip_address: '192.0.2.7', first_seen: '2026-01-05 10:00:00', malware: `${' '.repeat(900_000)}Uji` };
  expect((await parseFile(source, [row])).items).toMatchObject([{ data: { families: ['Uji'] } }]);
});

test('more phrases than a call can have arguments are still found', () => {
  expect(findPhrases('data bocor', [...Array(150_000).fill('a'), 'bocor'])).toEqual([[5, 10]]);
});

const PAST_9999 = '9999-12-31T23:59:59-23:00';
const IN_MILLISECONDS = '1767600000000';
const message = { id: 1, type: 'message', text: 'halo', date: '2026-01-05T10:00:00', date_unixtime: IN_MILLISECONDS };

test.each([
  ['ransomlook', [post('Korban', { discovered: PAST_9999 })]],
  ['hibp-breaches', [breach('Toko', { AddedDate: PAST_9999 })]],
  ['kev', kevCatalogue('2026-01-05', { cveID: 'CVE-2099-0001', dateAdded: PAST_9999 })],
  ['stix', { objects: [stixIndicator(1, "[domain-name:value = 'a.example']", { valid_from: PAST_9999 })] }],
  ['misp', mispEvent(1, [{ type: 'domain', value: 'a.example', timestamp: IN_MILLISECONDS }])],
  ['telegram', { name: 'Uji', type: 'public_channel', id: 9, messages: [message] }],
])('%s lets no time with a five-digit year through', async (format, content) => {
  const source = sources.find(({ id }) => id === format);
  const { items, rejections } = await parseFile(source, content);
  expect(items.length + rejections.length).toBe(1);
  expect(JSON.stringify(items)).not.toMatch(/\+\d{6}-/);
});
