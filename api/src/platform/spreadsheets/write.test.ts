import { expect, test } from 'vitest';
import { read } from 'xlsx';
import { writeSpreadsheet } from './write.ts';

const cells = ['=2*3', '+62-000', '-awal', '@kanal_contoh', 'biasa', 'a;=1,"é"'];

test('a CSV cell that could be a formula is kept as text', async () => {
  const { content } = await writeSpreadsheet('csv', [cells, ['x']]);
  expect(content.toString()).toMatch(
    /^\uFEFF"'=2\*3","'\+62-000","'-awal","'@kanal_contoh","biasa","a;=1,""é"""\r\n"x"/,
  );
});

test('a workbook holds the same cells as strings, with no formula', async () => {
  const sheet = read((await writeSpreadsheet('xlsx', [cells])).content, { dense: true }).Sheets.Ronda;
  expect(sheet['!data'][0].map(({ t, v, f }) => [t, v, f])).toEqual(cells.map((cell) => ['s', cell, undefined]));
});
