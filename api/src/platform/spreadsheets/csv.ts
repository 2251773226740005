import { Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse/sync';
import { ExplainedError } from '../errors.ts';
import { decodeText } from '../files/decode.ts';
import { chooseDelimiter, SEPARATOR_LINE } from './delimiter.ts';
import { SpreadsheetError } from './error.ts';
import { type Columns, findHeader, HEADER_SEARCH_ROWS } from './header.ts';
import { type Row, type Sheet, tidyCell } from './sheet.ts';

/** Comes along when a table is copied from a chat or a wiki. */
const CODE_FENCE = /^```\w*$/gm;
/** Excel can write a million of these, and they are far quicker to skip as empty lines. */
const PADDING_LINE = /^[,;\t ]+$/gm;
/** The apostrophe that the writer puts before a would-be formula. */
const FORMULA_GUARD = /^'(?=\s*[=+\-@]|[\t\n])/;

interface Parsed {
  rows: Row[];
  /** The row where a quote opens and does not close properly. `rows` stops before it. */
  brokenRow?: number;
}

async function textOf(bytes: Buffer): Promise<string> {
  try {
    return (await Array.fromAsync(decodeText(Readable.from([bytes])))).join('').replace(/\r\n?/g, '\n');
  } catch (error) {
    throw error instanceof ExplainedError ? new SpreadsheetError('notSpreadsheet') : error;
  }
}

/** With relaxed quotes, an unclosed one runs on to the next quote in the file and swallows the rows between. */
const swallowsRows = (cell: string, raw: string): boolean =>
  cell.includes('\n') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);

function parseRows(text: string, delimiter: string, maxRecords?: number): Parsed {
  const rows: Row[] = [];
  let records = 0;
  let brokenRow: number | undefined;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      trim: true,
      raw: true,
      to: maxRecords,
      on_record(entry, { empty_lines }) {
        const { record, raw } = entry as unknown as { record: string[]; raw: string };
        // Not the line number: a cell with line breaks is still one row.
        const number = ++records + empty_lines;
        if (record.some((cell) => swallowsRows(cell, raw))) brokenRow ??= number;
        const cells = record.map((cell) => tidyCell(cell.replace(FORMULA_GUARD, '')));
        if (brokenRow === undefined && cells.some(Boolean)) rows.push({ number, cells });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    brokenRow ??= records + Number(error.empty_lines) + 1;
  }
  return { rows, brokenRow };
}

export async function readCsv(bytes: Buffer, columns: Columns): Promise<Sheet> {
  const whole = await textOf(bytes);
  // Excel hides this line, so it is not counted as a row.
  const [separatorLine = '', declared] = SEPARATOR_LINE.exec(whole) ?? [];
  const text = whole.slice(separatorLine.length).replace(CODE_FENCE, '').replace(PADDING_LINE, '');
  const delimiter =
    declared ??
    chooseDelimiter(
      (candidate) => parseRows(text, candidate, HEADER_SEARCH_ROWS),
      (sample) => findHeader(sample, columns),
    );
  const { rows, brokenRow } = parseRows(text, delimiter);
  if (brokenRow !== undefined) throw new SpreadsheetError('unclosedQuote', { row: brokenRow });
  return { name: '', rows, isDelimited: true };
}
