import { expect, test } from 'vitest';
import { parseTimestamp } from './time.ts';

test.each([
  ['2026-03-04', '2026-03-04T00:00:00.000Z'],
  ['2026/03/04 01:02', '2026-03-04T01:02:00.000Z'],
  ['2026-03-04 01:02:03.12345', '2026-03-04T01:02:03.123Z'],
  ['2026-03-04T01:02:03.250000+07:00', '2026-03-03T18:02:03.250Z'],
  ['2026-03-04T01:02:03-0500', '2026-03-04T06:02:03.000Z'],
  ['2026-03-04 01:02:03 UTC', '2026-03-04T01:02:03.000Z'],
  ['2026-02-30', undefined],
  ['2026-03-04 25:00', undefined],
  ['04/03/2026', undefined],
  ['', undefined],
])('%j is %s', (text, expected) => {
  expect(parseTimestamp(text)?.toISOString()).toBe(expected);
});
