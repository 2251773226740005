import type { Row } from './sheet.ts';

/** How many filled rows from the top may hold the header. */
export const HEADER_SEARCH_ROWS = 100;

export interface ColumnSpec {
  headers: string[];
  required: boolean;
}

export type Columns = Record<string, ColumnSpec>;

export interface Header {
  row: Row;
  /** Where each key was found. More than one place is an ambiguity. */
  places: Map<string, number[]>;
  /** The required keys that were not found. */
  missing: string[];
  /** "Email:" on a cover or in a title block names the cell beside it, and not a column. */
  isLabel: boolean;
}

export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Returns a function that reads a row as a header, if it names any column. */
export function headerReader(columns: Columns): (row: Row) => Header | undefined {
  const specs = Object.entries(columns);
  const keys = new Map(specs.flatMap(([key, { headers }]) => headers.map((name) => [folded(name), key] as const)));
  keys.delete('');
  return (row) => {
    const places = new Map<string, number[]>();
    let endsWithColon = false;
    row.cells.forEach((cell, index) => {
      if (typeof cell !== 'string') return;
      const key = keys.get(folded(cell));
      if (key === undefined) return;
      places.set(key, [...(places.get(key)?.slice(0, 1) ?? []), index]);
      endsWithColon = cell.endsWith(':');
    });
    if (places.size === 0) return undefined;
    const missing = specs.filter(([key, { required }]) => required && !places.has(key)).map(([key]) => key);
    return { row, places, missing, isLabel: places.size === 1 && endsWithColon };
  };
}

/** Sorts the likeliest header first. A lone cell comes last because it may be a title. */
export function byLikelihood(a: Header, b: Header): number {
  const isLone = (header: Header): number => Number(header.row.cells.filter(Boolean).length === 1);
  return (
    a.missing.length - b.missing.length ||
    b.places.size - a.places.size ||
    Number(a.isLabel) - Number(b.isLabel) ||
    isLone(a) - isLone(b)
  );
}

export function findHeader(rows: Row[], columns: Columns): Header | undefined {
  const readHeader = headerReader(columns);
  return rows
    .slice(0, HEADER_SEARCH_ROWS)
    .flatMap((row) => readHeader(row) ?? [])
    .sort(byLikelihood)[0];
}
