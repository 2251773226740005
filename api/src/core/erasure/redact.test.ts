import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, redactText } from './redact.ts';

const isErased = (email) => ['budi@example.com', 'tono@xn--bcher-kva.example'].includes(email);

test.each([
  ['Hubungi BUDI@Example.COM.', 'Hubungi [•••].'],
  ['budi [at] example [.] com, budi@example[.]com', '[•••], [•••]'],
  ['https://x.example/?email=budi%40example.com&a=1', 'https://x.example/?email=[•••]&a=1'],
  ['q=halo%20budi%40example.com', 'q=halo%20[•••]'],
  ["('budi@example.com','Budi')", "('[•••]','Budi')"],
  ['lihat...budi@example.com', 'lihat...[•••]'],
  ['tono@bücher.example', '[•••]'],
])('the address goes from %s', (text, expected) => expect(redactText(text, isErased)).toBe(expected));

test.each([
  'andi.budi@example.com',
  'abudi@example.com',
  'a_budi@example.com',
  'budi@example.com.au',
  'budi@example.community',
  'budi@mail.example.com',
])("%s is someone else's, and stays", (text) => expect(redactText(text, isErased, 'line')).toBe(text));

test('a line goes whole and alone, and a very long one only near the address', () => {
  const table = 'sari@example.com;Sari\r\n1;budi@example.com;0812;budi@example.com\r\nandi@example.com;Andi';
  expect(redactText(table, isErased, 'line')).toBe('sari@example.com;Sari\r\n[•••]\r\nandi@example.com;Andi');
  const long = `${'a '.repeat(200)}budi@example.com${' z'.repeat(200)}`;
  expect(redactText(long, isErased, 'line')).toBe(`${'a '.repeat(50)}[•••]${' z'.repeat(50)}`);
});

test('a keyword or an indicator that was the address goes, and what has none is the same object', () => {
  const other = { type: 'email', value: 'sari@example.com' };
  const value = {
    keywords: ['budi@example.com', 'bocor'],
    indicators: [{ type: 'email', value: 'budi@example.com' }, other],
  };
  expect(redact(value, isErased)).toEqual({ keywords: ['bocor'], indicators: [other] });
  expect(redact(other, isErased)).toBe(other);
});

test('among any text the address is gone afterwards, and a second pass changes nothing', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('budi@example.com', 'sari@example.com', '\n'),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom('address', 'line'), (pieces, extent) => {
      const once = redactText(pieces.join(' '), isErased, extent);
      expect(once).not.toContain('budi@example.com');
      expect(redactText(once, isErased, extent)).toBe(once);
    }),
  );
});
