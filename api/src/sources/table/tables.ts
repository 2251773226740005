import { ExplainedError } from '#platform/errors.ts';
import { type InputFile, readStart, signatureOf } from '#platform/files/input-file.ts';
import { textOf } from '#platform/files/text-of.ts';
import { translator } from '#platform/i18n.ts';
import { delimitedRows } from '#platform/spreadsheets/delimited-rows.ts';
import type { Header } from '#platform/spreadsheets/header.ts';
import { readWorkbookVerbatim, SpreadsheetError } from '#platform/spreadsheets/read.ts';
import { isWorkbook, type Row, type Sheet, tidyCell } from '#platform/spreadsheets/sheet.ts';

const MAX_WORKBOOK_BYTES = 32 * 2 ** 20;
const ROWS_IN_A_GROUP = 1000;
const TOO_LARGE = 'the workbook is too large to read; save it as CSV, which may be of any size';

/** A file of delimited text, or one sheet of a workbook. */
export interface Table {
  name: string;
  isDelimited: boolean;
  groups: AsyncIterable<Row[]> | Iterable<Row[]>;
}

async function sheetsOf(file: InputFile): Promise<Sheet[]> {
  const { content, isWhole } = await readStart(file, MAX_WORKBOOK_BYTES);
  if (!isWhole) throw new ExplainedError(TOO_LARGE);
  try {
    return await readWorkbookVerbatim(content);
  } catch (error) {
    if (!(error instanceof SpreadsheetError)) throw error;
    const isTooLarge = error.reason === 'expandsTooFar' || error.reason === 'tooComplex';
    throw new ExplainedError(isTooLarge ? TOO_LARGE : translator('en')(error.message, error.values));
  }
}

function* inGroups(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_IN_A_GROUP) yield rows.slice(start, start + ROWS_IN_A_GROUP);
}

export async function tablesOf(file: InputFile, headerOf: (rows: Row[]) => Header | undefined): Promise<Table[]> {
  if (!isWorkbook(await signatureOf(file))) {
    const groups = delimitedRows(textOf(file), headerOf);
    return [{ name: file.name, isDelimited: true, groups }];
  }
  const sheets = (await sheetsOf(file)).filter(({ rows }) => rows.length > 0);
  return sheets.map(({ name, rows }) => ({
    name: sheets.length > 1 ? `${file.name}/${tidyCell(name).slice(0, 40)}` : file.name,
    isDelimited: false,
    groups: inGroups(rows),
  }));
}
