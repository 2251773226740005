import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './decode.ts';
import { splitLines } from './lines.ts';

test('lines are the same wherever the bytes are cut', async () => {
  const line = fc.string({ unit: fc.constantFrom(...'ab:é€密😀'), minLength: 1, maxLength: 20 });
  const file = fc.record({
    lines: fc.array(line, { minLength: 1, maxLength: 200, size: 'max' }),
    ending: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom('utf8', 'utf-16le', 'utf-16be'),
    chunkSize: fc.integer({ min: 1, max: 50 }),
  });
  await fc.assert(
    fc.asyncProperty(file, async ({ lines, ending, encoding, chunkSize }) => {
      const bytes = iconv.encode(lines.join(ending), encoding, { addBOM: true });
      async function* chunks() {
        for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
      }
      expect((await Array.fromAsync(splitLines(decodeText(chunks()), 100))).flat()).toEqual(lines);
    }),
    { numRuns: 150 },
  );
});

test('a line of many megabytes is decoded without breaking a character', async () => {
  const text = '密é😀'.repeat(400_000);
  const bytes = Buffer.from(text);
  async function* chunks() {
    for (let start = 0; start < bytes.length; start += 65_537) yield bytes.subarray(start, start + 65_537);
  }
  expect((await Array.fromAsync(decodeText(chunks()))).join('') === text).toBe(true);
});
