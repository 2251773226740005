import { normaliseEmail } from '#shared/indicators/email.ts';
import { splitLines } from '../files/lines.ts';
import { chooseDelimiter, SEPARATOR_LINE } from './delimiter.ts';
import { HEADER_SEARCH_ROWS, type Header } from './header.ts';
import type { Row } from './sheet.ts';

// A CSV library stops at a stray quote, or swallows the rows after it. Dumps are full of them, in passwords.

const MAX_LINE_LENGTH = 65_536;
const MAX_LINES_IN_A_ROW = 100;
const QUOTED = / *"([^"]*(?:""[^"]*)*)" */y;
/** As MySQL writes it. */
const BACKSLASH_QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"/y;
const UNCLOSED = / *"[^"]*(?:""[^"]*)*$/y;

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** Quotes count only when they enclose the whole cell. */
function quotedCell(
  text: string,
  start: number,
  delimiter: string,
  pattern = QUOTED,
): { cell: string; end: number } | undefined {
  const [whole, inner = ''] = matchAt(pattern, text, start) ?? [];
  const end = start + (whole?.length ?? 0);
  if (!whole || (end < text.length && text[end] !== delimiter)) return undefined;
  return { cell: pattern === QUOTED ? inner.replaceAll('""', '"') : inner.replace(/\\(["\\])/g, '$1'), end };
}

/** Two lines with as many cells, and an address in the same one, are two rows whatever their quotes say. */
function areAlike(line: string, next: string, delimiter: string): boolean {
  const [cells, nextCells] = [line.split(delimiter), next.split(delimiter)];
  return (
    cells.length === nextCells.length &&
    cells.some((cell, at) => normaliseEmail(cell) && normaliseEmail(nextCells[at] ?? ''))
  );
}

/** The row that starts at line `first`, and its last line. */
function readRow(lines: string[], first: number, delimiter: string): { cells: string[]; last: number } {
  let [text, last] = [lines[first] ?? '', first];
  if (!text.includes('"')) return { cells: text.split(delimiter), last };
  const cells: string[] = [];
  for (let start = 0; start <= text.length; ) {
    let quoted = quotedCell(text, start, delimiter);
    if (!quoted && matchAt(UNCLOSED, text, start) && !areAlike(lines[last] ?? '', lines[last + 1] ?? '', delimiter)) {
      const following = lines.slice(last + 1, first + MAX_LINES_IN_A_ROW);
      const count = following.findIndex((line) => line.replaceAll('""', '').includes('"')) + 1;
      const joined = [text, ...following.slice(0, count)].join('\n');
      quoted = quotedCell(joined, start, delimiter);
      if (quoted) [text, last] = [joined, last + count];
    }
    quoted ??= quotedCell(text, start, delimiter, BACKSLASH_QUOTED);
    const found = quoted?.end ?? text.indexOf(delimiter, start);
    const end = found < 0 ? text.length : found;
    cells.push(quoted?.cell ?? text.slice(start, end));
    start = end + 1;
  }
  return { cells, last };
}

/** The filled rows that start before line `end`, and the line after them. `offset` lines came before `lines`. */
function readRows(lines: string[], end: number, offset: number, delimiter: string): { rows: Row[]; next: number } {
  const rows: Row[] = [];
  let next = 0;
  while (next < end) {
    const { cells, last } = readRow(lines, next, delimiter);
    const number = offset + next + 1;
    if (lines.slice(next, last + 1).some((line) => line.length > MAX_LINE_LENGTH)) rows.push({ number, cells: [] });
    else if (cells.some((cell) => cell.trim())) rows.push({ number, cells });
    next = last + 1;
  }
  return { rows, next };
}

/**
 * Streams CSV of any size in groups of rows, numbered by their first line, with each cell's text untouched.
 * A row with a line that is too long has no cells.
 */
export async function* delimitedRows(
  text: AsyncIterable<string>,
  headerOf: (rows: Row[]) => Header | undefined,
): AsyncGenerator<Row[]> {
  let lines: string[] = [];
  let offset = 0;
  let delimiter: string | undefined;

  function take(end: number): Row[] {
    if (!delimiter) {
      const declared = SEPARATOR_LINE.exec(`${lines[0]}\n`)?.[1];
      if (declared) lines[0] = '';
      const sampleEnd = Math.min(end, HEADER_SEARCH_ROWS);
      delimiter = declared ?? chooseDelimiter((candidate) => readRows(lines, sampleEnd, 0, candidate), headerOf);
    }
    const { rows, next } = readRows(lines, end, offset, delimiter);
    [lines, offset] = [lines.slice(next), offset + next];
    return rows;
  }

  for await (const group of splitLines(text, MAX_LINE_LENGTH)) {
    lines = lines.concat(group);
    // The last lines wait, since a row that starts among them may not have ended.
    if (lines.length >= HEADER_SEARCH_ROWS + MAX_LINES_IN_A_ROW) yield take(lines.length - MAX_LINES_IN_A_ROW);
  }
  yield take(lines.length);
}
