import { SpreadsheetError } from './error.ts';
import { byLikelihood, type Columns, findHeader, type Header, headerReader } from './header.ts';
import { columnLetter, type Row, type Sheet } from './sheet.ts';

export interface Table<Key extends string = string> {
  rows: { row: number; cells: Record<Key, string> }[];
  letters: Partial<Record<Key, string>>;
}

interface Candidate {
  sheet: Sheet;
  header: Header;
  /** The rows below the header that have something in a wanted column. */
  body: Row[];
}

const namesOf = (keys: string[], columns: Columns): string =>
  keys.map((key) => columns[key]?.headers[0] ?? key).join(', ');

function candidateOf(sheet: Sheet, columns: Columns): Candidate | undefined {
  const header = findHeader(sheet.rows, columns);
  if (!header) return undefined;
  const wanted = [...header.places.values()].flat();
  const body = sheet.rows.filter((row) => row.number > header.row.number && wanted.some((index) => row.cells[index]));
  return { sheet, header, body };
}

function chooseSheet(sheets: Sheet[], columns: Columns): Candidate {
  const candidates = sheets
    .flatMap((sheet) => candidateOf(sheet, columns) ?? [])
    .sort((a, b) => byLikelihood(a.header, b.header));
  const [likeliest] = candidates;
  if (!likeliest) {
    if (sheets.every(({ rows }) => rows.length === 0)) throw new SpreadsheetError('empty');
    const required = Object.keys(columns).filter((key) => columns[key]?.required);
    throw new SpreadsheetError('noHeader', {
      columns: namesOf(required.length > 0 ? required : Object.keys(columns), columns),
    });
  }
  const { row, missing, isLabel } = likeliest.header;
  if (missing.length > 0) {
    throw new SpreadsheetError('missingColumn', { row: row.number, columns: namesOf(missing, columns) });
  }
  const [first, second] = candidates.filter(
    ({ header, body }) => header.missing.length === 0 && body.length > 0 && (isLabel || !header.isLabel),
  );
  if (!first) throw new SpreadsheetError('noRows', { row: row.number });
  if (second) throw new SpreadsheetError('twoSheets', { first: first.sheet.name, second: second.sheet.name });
  return first;
}

function indexesOf({ row, places }: Header, columns: Columns): Map<string, number> {
  const indexes = new Map<string, number>();
  for (const [key, [first = 0, second]] of places) {
    if (second !== undefined) {
      throw new SpreadsheetError('duplicateColumn', {
        row: row.number,
        column: namesOf([key], columns),
        first: columnLetter(first),
        second: columnLetter(second),
      });
    }
    indexes.set(key, first);
  }
  return indexes;
}

function textAt(row: Row, index: number | undefined): string {
  if (index === undefined) return '';
  const cell = row.cells[index] ?? '';
  if (typeof cell === 'string') return cell;
  throw new SpreadsheetError(cell.problem, { cell: `${columnLetter(index)}${row.number}` });
}

/** Finds the one table that has the wanted columns, and reads it. */
export function extractTable(sheets: Sheet[], columns: Columns, maxRows: number): Table {
  const { sheet, header, body } = chooseSheet(sheets, columns);
  const indexes = indexesOf(header, columns);
  const readHeader = headerReader(columns);
  const rows: Table['rows'] = [];

  for (const row of body) {
    const again = readHeader(row);
    // Lists that were pasted together repeat their header. In another order, the rows below would be misread.
    if (again && [...indexes].every(([key, index]) => again.places.get(key)?.includes(index))) continue;
    if (again && again.places.size > 1 && again.missing.length === 0) {
      throw new SpreadsheetError('twoHeaders', { first: header.row.number, second: row.number });
    }
    if (sheet.isDelimited && row.cells.slice(header.row.cells.length).some(Boolean)) {
      throw new SpreadsheetError('extraCells', { row: row.number });
    }
    if (rows.length >= maxRows) throw new SpreadsheetError('tooManyRows', { maximum: maxRows });
    const cells = Object.fromEntries(Object.keys(columns).map((key) => [key, textAt(row, indexes.get(key))]));
    rows.push({ row: row.number, cells });
  }
  if (rows.length === 0) throw new SpreadsheetError('noRows', { row: header.row.number });
  return { rows, letters: Object.fromEntries([...indexes].map(([key, index]) => [key, columnLetter(index)])) };
}
