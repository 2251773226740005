// Workbooks from calamine's test corpus, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readSpreadsheet } from '#platform/spreadsheets/read.ts';

/** Most of these files have no header, so the test names the cells of a row to stand for one. */
async function read(name, headers) {
  const file = path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', 'spreadsheets', name);
  if (!existsSync(file)) throw new Error(`${name} is missing; set RONDA_SAMPLES_DIR to the folder of real samples`);
  const columns = Object.fromEntries(headers.map((header, index) => [index, { headers: [header], required: true }]));
  const { rows, letters } = await readSpreadsheet(file, columns, { maxRows: 1000 });
  return { letters: Object.values(letters), rows: rows.map(({ row, cells }) => [row, ...Object.values(cells)]) };
}

test('a table saved by Excel', async () => {
  expect(await read('inventory-table.xlsx', ['quantity', 'type'])).toEqual({
    letters: ['C', 'B'],
    rows: [
      [2, '50', 'Apple'],
      [3, '200', 'Banana'],
      [4, '60', 'Orange'],
      [5, '100', 'Pear'],
    ],
  });
});

test.each(['any_sheets.xls', 'any_sheets.xlsx'])('the chart in %s is not a second table', async (name) => {
  expect((await read(name, ['1', '2'])).rows).toEqual([
    [2, '3', '4'],
    [3, '5', '6'],
    [5, 'This workbook contains 4 sheets: Visible, Hidden, VeryHidden and Chart', ''],
  ]);
});

test.each(['date.xls', 'date.xlsx'])('%s has a date and a duration', async (name) => {
  expect((await read(name, ['2021-01-01', '15'])).rows).toEqual([
    [2, '2021-01-02', '16'],
    [3, '255:10:10', '17'],
  ]);
});

test('an Excel 95 workbook', async () => {
  expect((await read('biff5_write.xls', ['1', '2', '3'])).rows).toEqual([
    [2, 'TRUE', 'FALSE', ''],
    [3, 'foo', 'bar', '2014-02-19 14:30:00'],
    [4, 'baz', '', 'qux'],
  ]);
});

test('strings that continue in a second record', async () => {
  const text = (row) => `This is a long string with a serial number at the end ${String(row).padStart(4, '0')}`;
  const expected = Array.from({ length: 133 }, (_, index) => [index + 2, text(index + 2)]);
  expect((await read('sst_continue.xls', [text(1)])).rows).toEqual([
    ...expected,
    [135, 'This is a long string with a serial num'],
    [136, 'New CONTINUE block'],
  ]);
});

test('a sheet that starts at A3 and has no header', async () => {
  expect((await read('no-header.xlsx', ['a', '0'])).rows).toEqual([[4, 'b', '1']]);
  await expect(read('no-header.xlsx', ['Email'])).rejects.toMatchObject({ reason: 'noHeader' });
});
