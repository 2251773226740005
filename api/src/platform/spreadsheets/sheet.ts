import { stripVTControlCharacters } from 'node:util';

/** A cell with no trustworthy value refuses the file only if its column is wanted. */
export type Cell = string | { problem: 'cellError' | 'uncalculated' | 'roundedNumber' };

export interface Row {
  /** As a spreadsheet program shows it. */
  number: number;
  /** From column A. A workbook's rows have holes. */
  cells: (Cell | undefined)[];
}

/** What every format is read into. Empty rows are left out. */
export interface Sheet {
  name: string;
  rows: Row[];
  /** In delimited text, a row that is wider than its header has had a cell cut in two. */
  isDelimited: boolean;
}

/** Soft hyphens, zero-width spaces and direction marks, which come along with pasted text. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

export function tidyCell(text: string): string {
  return stripVTControlCharacters(text)
    .replace(INVISIBLE, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
}

export function columnLetter(index: number): string {
  return (index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** Both are told by a file's first eight bytes, in hex. */
export const isXls = (signature: string): boolean => signature === 'd0cf11e0a1b11ae1';
export const isWorkbook = (signature: string): boolean => isXls(signature) || signature.startsWith('504b0304');
