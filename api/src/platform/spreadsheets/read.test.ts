import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { CFB, utils, write } from 'xlsx';
import { zipOf } from '#test/fixtures.ts';
import { translator } from '../i18n.ts';
import { readSpreadsheet, SpreadsheetError } from './read.ts';
import { writeSpreadsheet } from './write.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'ronda-spreadsheets-'));
afterAll(() => rmSync(folder, { recursive: true }));

const COLUMNS = {
  name: { headers: ['Name', 'Nama'], required: false },
  email: { headers: ['Email', 'Surel'], required: true },
};
const HEADER = ['Name', 'Email'];
const RENE = ['René', 'rene@example.com'];

function read(content, maxRows = 20) {
  const file = path.join(folder, randomUUID());
  writeFileSync(file, content);
  return readSpreadsheet(file, COLUMNS, { maxRows });
}

const rowsOf = async (content) => (await read(content)).rows.map(({ row, cells }) => [row, cells.name, cells.email]);

/** Also checks that both languages can word the refusal from its values. */
async function refusalOf(content, maxRows) {
  const error = await read(content, maxRows).catch((failure) => failure);
  expect(error).toBeInstanceOf(SpreadsheetError);
  for (const locale of ['en', 'id']) {
    expect(translator(locale)(error.message, error.values)).not.toMatch(/^spreadsheet\.|\{\{/);
  }
  return { reason: error.reason, ...error.values };
}

function workbook(sheets, { bookType = 'xlsx', hidden = {}, origin = 'A1' } = {}) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = utils.aoa_to_sheet(rows, { origin });
    utils.book_append_sheet(book, sheet, name);
  }
  book.Workbook = { Sheets: Object.keys(sheets).map((name) => ({ name, Hidden: hidden[name] ?? 0 })) };
  return write(book, { type: 'buffer', bookType });
}

/** An xlsx whose sheet has XML that the writer would not produce. */
function edited(rows, edit) {
  const zip = CFB.read(workbook({ Data: rows }), { type: 'buffer' });
  const files = zip.FullPaths.map((name, index) => [name.replace('Root Entry/', ''), zip.FileIndex[index].content]);
  const parts = Object.fromEntries(files.filter(([name]) => /\.(xml|rels)$/.test(name)));
  const sheet = 'xl/worksheets/sheet1.xml';
  return zipOf({ ...parts, [sheet]: edit(parts[sheet].toString()) });
}

function container(streams) {
  const file = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(file, name, Buffer.from(content));
  return CFB.write(file, { type: 'buffer' });
}

describe('CSV', () => {
  const text = 'Name,Email\r\nRené,rene@example.com\r\n';

  test.each([
    ['a byte-order mark', `\uFEFF${text}`],
    ['UTF-16 and tabs', iconv.encode(text.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
    ['Windows-1252 and semicolons', iconv.encode(text.replaceAll(',', ';'), 'windows-1252')],
    ['a sep= line', `sep=~\n${text.replaceAll(',', '~')}`],
    ['old Mac line ends', text.replaceAll('\n', '')],
    ['other headers, in another order', 'No;É-MAIL *; nama ;Catatan\n1;rene@example.com;René;a, b, c, d'],
    ['stray spaces', 'Name, Email\n\u00a0Rene\u0301 , "rene@example.com\u200b" \n'],
    ['a closing code fence', `${text}\`\`\`\n`],
    ['rows that are only numbered', 'No,Name,Email\n1,René,rene@example.com\n2,,\n'],
    ['a repeated header', `${text}Nama,Surel\n`],
  ])('reads a file with %s', async (_name, content) => {
    expect(await rowsOf(content)).toEqual([[2, ...RENE]]);
  });

  test('numbers rows and letters columns as a spreadsheet does', async () => {
    const content =
      'Staff, by unit, 2026\n\nEmail\nx;Name;Email\n;"Sari\nUji";s@example.com\n;;\n\n;Bo "B" U;b@example.com';
    expect(await read(content)).toEqual({
      letters: { name: 'B', email: 'C' },
      rows: [
        { row: 5, cells: { name: 'Sari Uji', email: 's@example.com' } },
        { row: 8, cells: { name: 'Bo "B" U', email: 'b@example.com' } },
      ],
    });
  });

  test('a file of one column keeps its commas, and the optional column is empty', async () => {
    expect(await read('Email\na@example.com, b@example.com')).toEqual({
      letters: { email: 'A' },
      rows: [{ row: 2, cells: { name: '', email: 'a@example.com, b@example.com' } }],
    });
  });

  test.each(['csv', 'xlsx'])('what the writer puts in %s comes back unchanged', async (format) => {
    const cells = ['=2*3', '+62-000', '-awal', '@kanal', "'t Hart", '999999990000000017', '007', 'a;"b",c'];
    const { content } = await writeSpreadsheet(format, [['Email'], ...cells.map((cell) => [cell])]);
    expect((await rowsOf(content)).map((row) => row[2])).toEqual(cells);
  });

  test('the limit counts only rows of data', async () => {
    expect((await read('Title\nEmail\na\n\nb\n', 2)).rows).toHaveLength(2);
    expect(await refusalOf('Email\na\nb\nc\n', 2)).toEqual({ reason: 'tooManyRows', maximum: 2 });
  });

  test.each([
    ['', { reason: 'empty' }],
    ['\n ,\n', { reason: 'empty' }],
    ['<html><table>', { reason: 'notSpreadsheet' }],
    ['%PDF-1.7\nEmail\na', { reason: 'notSpreadsheet' }],
    ['"René";"rene@example.com"', { reason: 'noHeader', columns: 'Email' }],
    ['Title\nName,Phone\na,1', { reason: 'missingColumn', row: 2, columns: 'Email' }],
    ['Name,Email\n', { reason: 'noRows', row: 1 }],
    ['Email,Name,Surel\na,b,c', { reason: 'duplicateColumn', row: 1, column: 'Email', first: 'A', second: 'C' }],
    ['Name,Email\na,b\nEmail,Name\nc,d', { reason: 'twoHeaders', first: 1, second: 3 }],
    ['Name,Email\nSari, S.Kom,s@example.com', { reason: 'extraCells', row: 2 }],
    ['Name,Email\n\n"a,b\nc,d\n', { reason: 'unclosedQuote', row: 3 }],
    ['Name,Email\n"a,b\n"c",d\n', { reason: 'unclosedQuote', row: 2 }],
  ])('refuses %j', async (content, refusal) => {
    expect(await refusalOf(content)).toEqual(refusal);
  });
});

describe.each(['xlsx', 'xls'])('%s', (bookType) => {
  test('finds the table past a cover and hidden sheets, wherever it starts', async () => {
    const old = [HEADER, ['Old', 'old@example.com']];
    const sheets = { Cover: [['Email:', 'it@example.com'], ['Thanks']], A: old, B: old, Blank: [HEADER] };
    const options = { bookType, hidden: { A: 1, B: 2 }, origin: 'Z3' };
    expect(await read(workbook({ ...sheets, Data: [['Staff'], HEADER, [], RENE] }, options))).toEqual({
      letters: { name: 'Z', email: 'AA' },
      rows: [{ row: 6, cells: { name: 'René', email: 'rene@example.com' } }],
    });
  });

  test('a link gives its text, or its address if it has none', async () => {
    const link = (v, Target) => [{ t: 's', v, l: { Target } }];
    const rows = [
      ['Email'],
      link('a@example.com', 'mailto:old@example.com'),
      link('', 'mailto:b%2B1@example.com?subject=Hi'),
      link('', 'https://example.com/c'),
    ];
    expect((await rowsOf(workbook({ Data: rows }, { bookType }))).map((row) => row[2])).toEqual([
      'a@example.com',
      'b+1@example.com',
      'https://example.com/c',
    ]);
  });

  test('numbers and dates do not depend on how they are shown', async () => {
    const number = (v, z) => [{ t: 'n', v, z }];
    const rows = [
      ['Email'],
      [6281200000001],
      number(812, '00000'),
      number(1234, '#,##0'),
      number(46054, 'd/m/yy'),
      [0],
    ];
    expect((await rowsOf(workbook({ Data: rows }, { bookType }))).map((row) => row[2])).toEqual([
      '6281200000001',
      '00812',
      '1234',
      '2026-02-01',
      '0',
    ]);
  });

  test('a cell without a true value is refused only in a wanted column', async () => {
    const [error, file] = [{ t: 'e', v: 0x2a }, (row) => workbook({ Data: [HEADER, row] }, { bookType })];
    expect(await rowsOf(file([...RENE, error, 1e18]))).toEqual([[2, ...RENE]]);
    expect(await refusalOf(file(['a', error]))).toEqual({ reason: 'cellError', cell: 'B2' });
    expect(await refusalOf(file([1e18, 'a']))).toEqual({ reason: 'roundedNumber', cell: 'A2' });
  });

  test('two visible sheets with the table are refused', async () => {
    const content = workbook({ One: [HEADER, RENE], Two: [HEADER, RENE] }, { bookType });
    expect(await refusalOf(content)).toEqual({ reason: 'twoSheets', first: 'One', second: 'Two' });
  });

  test.each([0.1, 0.5, 0.9])('a file cut off at %d of its length is refused', async (share) => {
    const content = workbook({ Data: [HEADER, ...Array(500).fill(RENE)] }, { bookType });
    expect(await refusalOf(content.subarray(0, Math.floor(content.length * share)), 500)).toEqual({
      reason: 'damaged',
    });
  });
});

describe('unusual workbooks', () => {
  const withCell = (cell) => edited([HEADER, RENE], (xml) => xml.replace(/<c r="B2".*?<\/c>/, cell));

  test.each([
    '<c r="B2" t="str"><f>HYPERLINK("mailto:"&amp;C2,C2)</f><v>rene@example.com</v></c>',
    '<c r="B2"><f>HYPERLINK("mailto:x@example.com","rene@example.com")</f><v></v></c>',
    '<c r="B2"><f>HYPERLINK("mailto:rene@example.com")</f><v>0</v></c>',
  ])('reads %s', async (cell) => {
    expect(await rowsOf(withCell(cell))).toEqual([[2, ...RENE]]);
  });

  test('a formula with no result is refused', async () => {
    expect(await refusalOf(withCell('<c r="B2"><f>C2</f><v/></c>'))).toEqual({ reason: 'uncalculated', cell: 'B2' });
  });

  test.each(['A1', 'A1:XFD1048576'])('a declared range of %s is not trusted', async (range) => {
    const content = edited([HEADER, RENE], (xml) => xml.replace('ref="A1:B2"', `ref="${range}"`));
    expect(await rowsOf(content)).toEqual([[2, ...RENE]]);
  });

  test('a password is named as the cause', async () => {
    const xlsx = container({ EncryptionInfo: 'x', EncryptedPackage: 'x' });
    const stream = Buffer.from(CFB.find(CFB.read(workbook({ A: [HEADER] }, { bookType: 'xls' })), 'Workbook').content);
    const filePass = Buffer.from('2f000600000034127856', 'hex');
    const xls = container({ Workbook: Buffer.concat([stream.subarray(0, 20), filePass, stream.subarray(20)]) });
    expect(await refusalOf(xlsx)).toEqual({ reason: 'password' });
    expect(await refusalOf(xls)).toEqual({ reason: 'password' });
  });

  test('other documents are not taken for workbooks', async () => {
    expect(await refusalOf(container({ WordDocument: 'x' }))).toEqual({ reason: 'notSpreadsheet' });
    expect(await refusalOf(zipOf({ 'list.csv': 'Email\na' }))).toEqual({ reason: 'notSpreadsheet' });
  });

  test('a wrong checksum is refused', async () => {
    const content = workbook({ Data: [HEADER, RENE] });
    content.write('x', content.indexOf('rene@'));
    expect(await refusalOf(content)).toEqual({ reason: 'damaged' });
  });

  test('a zip that expands too far is refused, even if its headers lie', async () => {
    const size = 40 * 2 ** 20;
    const content = edited([HEADER], (xml) => xml.padEnd(size));
    expect(await refusalOf(content)).toEqual({ reason: 'expandsTooFar', maximum: 32 });

    const declared = Buffer.alloc(4);
    declared.writeUInt32LE(size);
    content.writeUInt32LE(1000, content.indexOf(declared));
    content.writeUInt32LE(1000, content.lastIndexOf(declared));
    expect(await refusalOf(content)).toEqual({ reason: 'damaged' });
  });

  test('a small file that exhausts the thread is refused, and the next one is read', async () => {
    const everywhere = '</sheetData><hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>';
    const content = edited([HEADER, RENE], (xml) => xml.replace('</sheetData>', everywhere));
    expect(await refusalOf(content)).toEqual({ reason: 'tooComplex' });
    expect(await rowsOf(workbook({ Data: [HEADER, RENE] }))).toEqual([[2, ...RENE]]);
  });
});
