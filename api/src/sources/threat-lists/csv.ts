import { CsvError, parse } from 'csv-parse/sync';
import { ExplainedError } from '#platform/errors.ts';
import { splitLines } from '#platform/files/lines.ts';
import { parseTimestamp } from '#platform/time.ts';
import type { Rows } from './rows.ts';

const MAX_LINE = 16_384;
const HEADER_SEARCH_LINES = 100;
const DELIMITERS = [',', ';', '\t', '|'];
/** A spreadsheet program may have quoted it. */
const COMMENT = /^\s*"?#/;
const BLANK = /^([\s,;"]*|```\w*)$/;
const UPDATED = /last updated: (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)/i;
const FOOTER = /^\W{0,9}(?:number of entries: (\d+)|end (\d+) entries)/i;

interface Header {
  delimiter: string;
  names: string[];
}

/** `trim` lets a space come before an opening quote. */
function split(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { delimiter, record_delimiter: '\n', trim: true, relax_quotes: true, relax_column_count: true });
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

/** No cell has a line break, so an unclosed quote costs only its own line. */
function splitEach(lines: string[], delimiter: string): string[][] {
  const together = split(lines.join('\n'), delimiter);
  return together.length === lines.length ? together : lines.map((line) => split(line, delimiter)[0] ?? []);
}

/** A spreadsheet program takes quotes that follow a space for part of the cell, and saves them. */
const unquoted = (cell: string): string => cell.replace(/^\s*"(.*)"$/, '$1');

function headerIn(line: string, column: string): Header | undefined {
  const nameOf = (cell: string): string => (cell.toLowerCase().match(/[a-z\d]+/g) ?? []).join('_');
  return DELIMITERS.map((delimiter) => ({
    delimiter,
    names: split(line.replace(/^\s*#/, ''), delimiter)[0]?.map(nameOf) ?? [],
  })).find(({ names }) => names.includes(column));
}

/**
 * Rows by column name. The header is the first line, a comment or not, that names `column`.
 * A count in the footer must be right, and a file must not end inside a row: one with the wrong number of columns, or is `cutRow`.
 */
export async function* csvRows(text: AsyncIterable<string>, column: string, cutRow?: RegExp): AsyncGenerator<Rows> {
  let header: Header | undefined;
  let revisedAt: Date | undefined;
  let [position, count, endsInsideRow] = [0, 0, false];
  for await (const lines of splitLines(text, MAX_LINE)) {
    const found: { position: number; line: string }[] = [];
    for (const line of lines) {
      position++;
      if (BLANK.test(line)) continue;
      if (!header) {
        revisedAt ??= parseTimestamp(UPDATED.exec(line)?.[1] ?? '');
        header = position <= HEADER_SEARCH_LINES ? headerIn(line, column) : undefined;
      } else if (!COMMENT.test(line)) {
        found.push({ position, line });
        count++;
      } else if (FOOTER.test(line)) {
        const stated = Number(FOOTER.exec(line)?.slice(1).join(''));
        if (stated !== count)
          throw new ExplainedError(`it is incomplete: its footer says ${stated} entries, but it has ${count}`);
        count = 0;
      }
    }
    if (!header || found.length === 0) continue;
    const { names, delimiter } = header;
    const width = names.findLastIndex(Boolean) + 1;
    const cells = splitEach(
      found.map(({ line }) => line),
      delimiter,
    );
    const rows = found.map(({ position, line }, index) => {
      const row = (cells[index] ?? []).map(unquoted);
      const isWhole =
        row.length >= width && !row.slice(width).some(Boolean) && line.length <= MAX_LINE && !cutRow?.test(line);
      return { position, value: isWhole ? Object.fromEntries(names.map((name, at) => [name, row[at]])) : undefined };
    });
    endsInsideRow = rows.at(-1)?.value === undefined;
    yield { rows, revisedAt };
  }
  if (!header) throw new ExplainedError(`expected a table with a column named ${column}`);
  if (endsInsideRow && count > 0) throw new ExplainedError('it is cut off: its last row is incomplete');
}
