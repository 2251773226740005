import { PASSWORD_WORDS } from '#shared/indicators/labels.ts';
import { edited } from '#shared/indicators/secrets.ts';
import type { Finder } from './found.ts';
import { type ColumnKind, isHeaderWithoutPassword, tableColumnKind } from './header.ts';
import { readOrigin } from './origin.ts';
import { MAX_LINE_LENGTH } from './parse-line.ts';
import { type Cell, takeRow } from './table-row.ts';

const SEPARATORS = ['\t', '|', ';', ',', ':'];
const CELLS = new Map(
  SEPARATORS.map((mark) => [
    mark,
    new RegExp(`(?<=^|[${mark}])(?: ?"((?:[^"]|"")*)" ?(?=[${mark}]|$)|[^${mark}]*)`, 'g'),
  ]),
);
const NAMES_A_PASSWORD = new RegExp(`pass|pw|sandi|hash|${PASSWORD_WORDS}`, 'i');

function cellsOf(line: string, separator: string): Cell[] {
  return [...line.matchAll(CELLS.get(separator) as RegExp)].map(({ index, 0: whole, 1: quoted }) => {
    const text = quoted ?? whole.trim();
    const start = index + (quoted === undefined ? whole.indexOf(text) : whole.indexOf('"') + 1);
    return { start, end: start + text.length, text: quoted?.replaceAll('""', '"') ?? text };
  });
}

function readColumns(line: string): { separator: string; columns: ColumnKind[] } | undefined {
  if (line.includes('@') || !NAMES_A_PASSWORD.test(line)) return undefined;
  const copied = /^COPY \S+ \((.*)\) FROM stdin/.exec(line)?.[1];
  for (const separator of SEPARATORS.filter((mark) => line.includes(mark))) {
    const columns = cellsOf(copied ?? line, separator).map(({ text }) => tableColumnKind(text));
    // A URL has colons of its own, and two such columns are a combo list.
    const isComboList = separator === ':' && (columns.length < 3 || columns.includes('url'));
    if (columns.includes('login') && columns.includes('password') && !isComboList)
      return { separator: copied ? '\t' : separator, columns };
  }
  return undefined;
}

function separatorOfLoneRow(line: string): string | undefined {
  if (!line.includes('@')) return undefined;
  if (/^[^,:;|]*\t/.test(line)) return '\t';
  if (!/[('{]|^[^,\t]*[:;|]/.test(line) && line.includes(',')) return ',';
  return line.includes(' | ') ? '|' : undefined;
}

/** Rows of CSV and its relatives, under a header that names a password column or under none. */
export const takeRows: Finder = (text, found) => {
  let table: ReturnType<typeof readColumns>;
  let isSure = false;
  let isOtherTable = false;
  return text.replace(/.+/g, (line) => {
    if (line.length > MAX_LINE_LENGTH) return line;
    const header = readColumns(line);
    if (header) [table, isSure] = [header, false];
    if (header || /^[\s|+:-]*$/.test(line)) return line;
    if (!table) {
      isOtherTable = (isOtherTable && line.includes('@')) || isHeaderWithoutPassword(line);
      const separator = separatorOfLoneRow(line);
      if (!separator) return line;
      const cells = cellsOf(line, separator);
      // A pair, or a row that starts with a site, is a combo line.
      const mayGuess = !isOtherTable && cells.length > 2 && !readOrigin(line);
      return edited(line, takeRow(cells, mayGuess ? [] : ['other'], found, false));
    }

    const { separator, columns } = table;
    const cells = cellsOf(line, separator);
    const [at, extra] = [columns.indexOf('password'), cells.length - columns.length];
    const [first, last] = [cells[at], cells[at + extra]];
    if (cells.length < 2) table = undefined;
    // Cells too many may be the rest of a password that nobody quoted.
    if (extra > 0 && first && last)
      cells.splice(at, extra + 1, { start: first.start, end: last.end, text: line.slice(first.start, last.end) });
    const count = found.length;
    const edits = takeRow(cells, columns, found, isSure && extra === 0 && !line.includes(', '));
    isSure ||= found.length > count;
    return edited(line, edits);
  });
};
