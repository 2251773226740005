import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readIndicator } from '#core/threats/indicator.ts';
import { indicatorsIn } from '#sources/stix/pattern.ts';
import { LINE_KEY_LENGTH, lineKeyOf } from '../collections/indicator.ts';
import { patternOf } from './stix-indicator.ts';

const options = { seed: 9, numRuns: 400 };
const pieces = ["'", '\\', "\\'", ']', '[', ' OR ', ' AND ', "' OR url:value = '", '"', 'é', '😀', 'a', '%27', '/'];
const awkward = fc
  .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), { minLength: 1 })
  .map((parts) => parts.join(''));

test('any text is one literal of one comparison, by the grammar of STIX patterns', () => {
  const grammar = /^\[[a-z-]+:(?:value|name) = '((?:[^'\\]|\\['\\])*)'\]$/s;
  fc.assert(
    fc.property(fc.constantFrom('url', 'domain', 'email', 'filename'), awkward, (type, value) => {
      expect(grammar.exec(patternOf({ type, value }))[1].replace(/\\(.)/gs, '$1')).toBe(value);
    }),
    options,
  );
});

test('the importer reads each pattern back as the same indicator', () => {
  const port = fc.integer({ min: 1, max: 65_535 });
  const hex = (length) =>
    fc.string({ unit: fc.constantFrom(...'0123456789abcdef'), minLength: length, maxLength: length });
  const typed = fc.oneof(
    awkward.map((text) => ['filename', text]),
    awkward.map((text) => ['url', `https://jahat.example/${text}#${text}`]),
    fc.constantFrom("o'neil", 'a\\b', "'").map((name) => ['email', `${name}@jahat.example`]),
    fc.oneof(fc.ipV4(), fc.ipV6()).map((address) => ['ip', address]),
    fc.tuple(fc.oneof(fc.ipV4(), fc.ipV6()), port).map(([address, number]) => ['ip', `[${address}]:${number}`]),
    fc
      .constantFrom(32, 40, 56, 64, 96, 128)
      .chain(hex)
      .map((hash) => ['hash', hash]),
  );
  fc.assert(
    fc.property(typed, ([type, text]) => {
      const indicator = readIndicator(type, text);
      fc.pre(indicator !== undefined);
      expect(indicatorsIn(patternOf(indicator))).toEqual([indicator]);
    }),
    options,
  );
});

test.each([
  ['ip', '2001:db8::1', "[ipv6-addr:value = '2001:db8::1']"],
  ['hash', 'a'.repeat(32), `[file:hashes.'MD5' = '${'a'.repeat(32)}']`],
  ['hash', 'a'.repeat(40), `[file:hashes.'SHA-1' = '${'a'.repeat(40)}']`],
  ['hash', 'a'.repeat(64), `[file:hashes.'SHA-256' = '${'a'.repeat(64)}']`],
])('the %s %s has the standard path', (type, value, pattern) => {
  expect(patternOf({ type, value })).toBe(pattern);
});

test("a blocklist's key is the line itself, or has the length that says it is not", () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', size: 'large' }), fc.nat(150), (text, padding) => {
      const line = `http://${'a'.repeat(padding)}${text}`;
      const key = lineKeyOf(line);
      expect(key.length).toBe(key === line ? Math.min(line.length, LINE_KEY_LENGTH - 1) : LINE_KEY_LENGTH);
      expect(key).not.toBe(lineKeyOf(`${line}a`));
    }),
    options,
  );
});
