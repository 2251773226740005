import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchModules } from './modules.ts';
import { detectSearchType } from './search-types.ts';
import { findPhrases, parseTextQuery } from './text-query.ts';

test('a minus excludes only before a word or a phrase', () => {
  expect(parseTextQuery('bank “pt ka” -slot -"judi online" e-mail - --x "')).toEqual({
    wanted: ['bank', 'pt ka', 'e-mail', '-', '--x', '"'],
    unwanted: ['slot', 'judi online'],
  });
});

test('matches are whole words, through case, accents and defanging, and overlapping ones are one', () => {
  const text = 'Café bankir: BANK contoh[.]go[.]id';
  const marked = findPhrases(text, ['cafe', 'bank', 'go.id', 'contoh go']).map((span) => text.slice(...span));
  expect(marked).toEqual(['Café', 'BANK', 'contoh[.]go[.]id']);
});

test('spans are in order and apart', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '.', '½', 'É') });
  await fc.assert(
    fc.property(text, fc.array(text), (whole, phrases) => {
      const ends = findPhrases(whole, phrases).flat();
      expect(ends).toEqual([...new Set(ends)].sort((a, b) => a - b));
    }),
  );
});

test.each([
  ['cb', 'go.id', 'domain'],
  ['cb', '@example.com', 'email'],
  ['cb', 'staf[at]example.com', 'email'],
  ['cb', 'budi.santoso', 'keyword'],
  ['cb', 'CVE-2099-0001', 'keyword'],
  ['dt', 'CVE-2099-0001', 'cve'],
  ['dt', '192.0.2.1', 'ip'],
  ['dt', 'hxxps://example[.]com/a', 'url'],
  ['dt', `${'a'.repeat(56)}.onion`, 'tor'],
  ['search', `${'a'.repeat(56)}.onion`, 'torurl'],
  ['search', 'toko.i2p', 'i2purl'],
  ['tt', '@kanal_uji', 'telegram.user'],
  ['rm', 'bank example.com', 'keyword'],
])('in %s, %j is a %s', (slug, query, type) => {
  expect(
    detectSearchType(
      searchModules.find((module) => module.slug === slug),
      query,
    ),
  ).toBe(type);
});
