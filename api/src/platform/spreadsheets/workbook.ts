import { CFB, type DenseSheet, read, set_cptable, type WorkBook, type WorkSheet } from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel.full.mjs';
import { messageOf } from '../errors.ts';
import { SpreadsheetError } from './error.ts';
import type { Row, Sheet } from './sheet.ts';
import { readCell, readCellVerbatim } from './workbook-cell.ts';

// Excel 95 and older store text in a code page.
set_cptable(codePages);

const OPTIONS = {
  type: 'buffer',
  dense: true,
  sheetStubs: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
} as const;

function rowsOf(sheet: WorkSheet, date1904: boolean, isVerbatim: boolean): Row[] {
  const cellOf = isVerbatim ? readCellVerbatim : readCell;
  const rows: Row[] = [];
  // The cells are walked, and not the declared range, which writers often get wrong.
  (sheet as DenseSheet)['!data']?.forEach((stored, index) => {
    const cells = stored?.map((cell) => cell && cellOf(cell, date1904));
    if (cells?.some(Boolean)) rows.push({ number: index + 1, cells });
  });
  return rows;
}

function visibleSheets({ SheetNames, Sheets, Workbook }: WorkBook, isVerbatim: boolean): Sheet[] {
  if (SheetNames.length === 0) throw new SpreadsheetError('damaged');
  return SheetNames.flatMap((name, index) => {
    if (Workbook?.Sheets?.[index]?.Hidden) return [];
    const sheet = Sheets[name];
    // `xlsx` leaves out a sheet that it cannot parse, and says nothing.
    if (!sheet) throw new SpreadsheetError('damaged');
    // A chart sheet holds a copy of the cells that it draws.
    if (sheet['!type'] === 'chart') return [];
    return { name, rows: rowsOf(sheet, Boolean(Workbook?.WBProps?.date1904), isVerbatim), isDelimited: false };
  });
}

/** `xlsx` gets a zip made from the checked parts, since it could read the upload's headers another way. */
export function readXlsx(parts: Map<string, Buffer>, isVerbatim: boolean): Sheet[] {
  const zip = CFB.utils.cfb_new();
  for (const [name, content] of parts) CFB.utils.cfb_add(zip, `/${name}`, content, { unsafe: true });
  return visibleSheets(read(CFB.write(zip, { type: 'buffer', fileType: 'zip' }), OPTIONS), isVerbatim);
}

export function readXls(bytes: Buffer, isVerbatim: boolean): Sheet[] {
  const container = CFB.read(bytes, { type: 'buffer' });
  // An xlsx with a password is wrapped in the same container as an xls, and so is a Word document.
  if (CFB.find(container, 'EncryptedPackage')) throw new SpreadsheetError('password');
  const stream = CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book');
  if (!stream) throw new SpreadsheetError('notSpreadsheet');
  if (stream.content.length < stream.size) throw new SpreadsheetError('damaged');
  try {
    return visibleSheets(read(bytes, OPTIONS), isVerbatim);
  } catch (error) {
    throw /password|encryption/i.test(messageOf(error)) ? new SpreadsheetError('password') : error;
  }
}
