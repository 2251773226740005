import { expect, test } from 'vitest';
import { periodName } from '#shared/catalog/report-words.ts';
import { withoutIdentities } from './document/cells.ts';
import { periodBefore, stepsOf } from './periods.ts';

test.each([
  ['2024-03-01', '2024-03-31', '2024-02-01', '2024-02-29'],
  ['2026-01-01', '2026-03-31', '2025-10-01', '2025-12-31'],
  ['2026-03-01', '2026-03-10', '2026-02-19', '2026-02-28'],
  ['2026-01-01', '2026-01-01', '2025-12-31', '2025-12-31'],
])('%s to %s is compared with %s to %s', (from, to, earlierFrom, earlierTo) => {
  expect(periodBefore({ from, to })).toEqual({ from: earlierFrom, to: earlierTo });
});

test.each([
  ['2026-01-01', '2026-01-31', 'day', 31],
  ['2026-01-01', '2026-03-31', 'week', 14],
  ['2025-01-15', '2026-01-14', 'month', 13],
  ['2000-01-01', '2026-06-30', 'year', 27],
])('%s to %s is charted by %s, with each day in one bar', (from, to, step, count) => {
  const { parts, ...rest } = stepsOf({ from, to });
  expect([rest.step, parts.length, parts[0].from, parts.at(-1).to]).toEqual([step, count, from, to]);
  for (const [index, part] of parts.slice(1).entries())
    expect(Date.parse(part.from) - Date.parse(parts[index].to)).toBe(86_400_000);
});

test('only a whole month goes by its name', () => {
  expect(periodName({ from: '2024-02-01', to: '2024-02-29' }, 'id')).toBe('Februari 2024');
  expect(periodName({ from: '2024-02-01', to: '2024-02-28' }, 'en')).toMatch(/^1 ?– ?28 February 2024$/);
});

test.each([
  ['Data of sari.w@satu.example for sale', 'Data of …@satu.example for sale'],
  ['hxxps://user:sandi@satu.example/a?token=abc&b=1 differs', 'hxxps://…@satu.example/a?… differs'],
  ['Who leaked it? Ask @channel', 'Who leaked it? Ask @channel'],
])('%s is printed as %s', (text, printed) => {
  expect(withoutIdentities(text)).toBe(printed);
});
