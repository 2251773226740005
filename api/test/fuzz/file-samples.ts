// Sound spreadsheets and archives, for the fuzzer to damage. A source's samples are in its own folder.
import { gzipSync } from 'node:zlib';
import { utils, write } from 'xlsx';
import { unzipWorkbook } from '#platform/spreadsheets/workbook-parts.ts';
import { zipOf } from '#test/fixtures.ts';
import { CREDENTIAL_LINES } from './text-targets.ts';

export const DATE = '2026-01-05T10:00:00Z';

/** One sample for each file of a zip, in which that file changes. */
export const insideZip = (files) =>
  Object.entries(files).map(([name, inside]) => ({ inside, wrap: (bytes) => zipOf({ ...files, [name]: bytes }) }));

const ROWS = [
  ['Email', 'Password', 'Nama', 'Tanggal'],
  ['a@example.com', 'sandi, "1"', 'Ani', new Date(DATE)],
  ['b@example.com', 12345, '=1+1', true],
];
const workbook = (bookType) =>
  write(
    { SheetNames: ['Data'], Sheets: { Data: utils.aoa_to_sheet(ROWS) } },
    { type: 'buffer', bookType, bookSST: true },
  );

export const CSV = [
  'Email,Password,Nama\r\na@example.com,"sandi, ""1""",Ani\r\n',
  'sep=;\nDaftar\n\nemail;sandi\na@example.com;x\n',
];
export const XLS = workbook('biff8');
export const XLSX = [
  workbook('xlsx'),
  ...insideZip(Object.fromEntries(await unzipWorkbook(workbook('xlsx')))).filter(({ inside }) => inside.length < 3000),
];

const list = CREDENTIAL_LINES[0];
export const ARCHIVES = [
  gzipSync(list),
  zipOf({ 'a/b.txt': list, 'c.txt.gz': gzipSync(list) }),
  ...insideZip({ 'dalam.zip': zipOf({ 'a.txt': list }) }),
];
