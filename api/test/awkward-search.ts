// Generated pages, and queries on which two text engines would be likely to disagree.
import * as fc from 'fast-check';
import { filterOf } from '#core/search/record-module.ts';
import { byTelegramName } from '#core/search/record-query.ts';

const WORDS = [
  ...'bocor data the a and OR NOT NEAR di PT KA go.id contoh.go.id 2026 007 x y Bocór ＢＯＣＯＲ straße İstanbul'.split(
    ' ',
  ),
  ...'данные 数据 泄露 بيانات 😀 o’brien snake_case anti-virus c++ a*b jual@example.net 203.0.113.9 masuk[.]example'.split(
    ' ',
  ),
  'z'.repeat(60),
  'z'.repeat(61),
  'z'.repeat(300),
];
const SYNTAX = ['*', 'boc*', '"', '""', '(', 'terms:bocor', '\\', '+data', '~2', '/bo.*/', '{"match_all":{}}', 'tiada'];

const someWords = (minLength, maxLength) =>
  fc.array(fc.constantFrom(...WORDS), { minLength, maxLength, size: 'max' }).map((words) => words.join(' '));

/** Few dates, so that many pages tie. */
export const awkwardPages = async (count, seed) =>
  (await fc.sample(fc.tuple(someWords(1, 30), fc.integer({ min: 1, max: 9 }), fc.boolean()), { numRuns: count, seed }))
    .map(([text, month, underground], index) =>
      JSON.stringify({ title: `halaman${seed}n${index}`, text, date: `2025-0${month}-01`, underground }),
    )
    .join('\n');

const part = fc.oneof(
  someWords(1, 1),
  fc.constantFrom(...SYNTAX),
  someWords(2, 3).map((words) => `"${words}"`),
);
const query = fc
  .tuple(
    someWords(1, 1).filter((word) => word !== '😀'),
    fc.array(fc.tuple(fc.constantFrom('', '-'), part), { maxLength: 2 }),
  )
  .map(([first, more]) => [first, ...more.map((pair) => pair.join(''))].join(' '));

const typed = (type, text, isDetected = true) => ({ type, query: text, isDetected });
const SECOND_QUARTER = { from: Date.UTC(2025, 3, 1), to: Date.UTC(2025, 6, 1) };

/** What `findRecords` takes. Those that mix words with indicators need `importCorpus`. */
export async function awkwardSearches(count, datasetIds) {
  const filters = [
    ...(await fc.sample(query, { numRuns: count, seed: 7 })).map((text) => filterOf({}, typed('keyword', text))),
    ...['"bocor bocor"', '"data bocor data"', '"a a a"', 'bocor -bocor', 'data -"data data"'].map((text) =>
      filterOf({}, typed('keyword', text)),
    ),
    ...['penjual', 'pasar uji', 'data'].map((text) =>
      filterOf({ alsoByWords: byTelegramName }, typed('keyword', text)),
    ),
    filterOf({}, typed('domain', 'example.com')),
    filterOf({}, typed('email', 'jual@example.net')),
    filterOf({}, typed('ip', '203.0.113.9')),
    filterOf({}, typed('url', 'https://masuk.example.com/admin')),
    filterOf({}, typed('document-leaked', 'anggaran', false)),
    filterOf({}, typed('otherfile', 'berkas -bocor', false)),
  ];
  return filters.flatMap((filter, index) => {
    const order = index % 3 ? 'DESC' : 'ASC';
    const edge = order === 'DESC' ? Number.MAX_SAFE_INTEGER : Number.MIN_SAFE_INTEGER;
    const whole = { filter, datasetIds, period: undefined, order, after: { time: edge, id: edge }, limit: 8 };
    const narrowed = [
      { after: { time: Date.UTC(2025, 4, 1), id: 150 } },
      { period: SECOND_QUARTER },
      { datasetIds: datasetIds.slice(-1) },
      { limit: 500 },
    ];
    return [whole, { ...whole, ...narrowed[index % 4] }];
  });
}

/** An empty page has no times of arrival. */
export const comparable = (page) => (page.total > 0 ? page : { keys: page.keys, total: 0 });
