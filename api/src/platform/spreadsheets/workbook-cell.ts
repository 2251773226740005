import { type CellObject, SSF } from 'xlsx';
import { type Cell, tidyCell } from './sheet.ts';

/** Excel keeps 15 digits and turns the rest into zeros. */
const FIRST_ROUNDED_NUMBER = 1e15;
const LITERAL_HYPERLINK = /^=?\s*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*(?:[,;]\s*"((?:[^"]|"")*)"\s*)?\)\s*$/i;

function withoutMailto(text: string): string {
  const address = /^mailto:([^?]*)/i.exec(text)?.[1];
  if (address === undefined) return text;
  try {
    return tidyCell(decodeURIComponent(address));
  } catch {
    return address;
  }
}

/** What a HYPERLINK formula shows, for a file whose writer did not calculate it. */
function hyperlinkText(formula: string): string | undefined {
  const [, target, label] = LITERAL_HYPERLINK.exec(formula) ?? [];
  return (label || target)?.replaceAll('""', '"');
}

function numberText(value: number, format: string, date1904: boolean): Cell {
  if (SSF.is_date(format)) {
    // A day is never written as the sheet shows it, since 01/02 depends on the reader's country.
    const hasDay = /[dy]/i.test(format.replace(/\[[^\]]*\]|"[^"]*"/g, ''));
    const dayFormat = Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
    return SSF.format(hasDay ? dayFormat : '[hh]:mm:ss', value, { date1904 }) || { problem: 'cellError' };
  }
  if (Math.abs(value) >= FIRST_ROUNDED_NUMBER) return { problem: 'roundedNumber' };
  // A format of zeros is how people keep the 0 that starts a phone number.
  if (/^0+$/.test(format) && Number.isInteger(value) && value >= 0) return String(value).padStart(format.length, '0');
  return String(Number(value.toPrecision(15)));
}

function contentOf({ t: type, v: value, f: formula, z: format }: CellObject, date1904: boolean): Cell {
  if (type === 'e') return { problem: 'cellError' };
  const isBlank = type === 'z' || value === undefined;
  // Libraries that cannot calculate store nothing, or a zero.
  const link = formula && (isBlank || !value) ? hyperlinkText(formula) : undefined;
  if (link !== undefined) return link;
  if (isBlank) return formula ? { problem: 'uncalculated' } : '';
  if (typeof value === 'number') return numberText(value, String(format ?? ''), date1904);
  return typeof value === 'boolean' ? String(value).toUpperCase() : String(value);
}

/** For cells that may be passwords. What was typed before Excel made a date of it cannot be known. */
export function readCellVerbatim(cell: CellObject, date1904: boolean): Cell {
  if (cell.t === 'n' && SSF.is_date(String(cell.z ?? ''))) return { problem: 'cellError' };
  return contentOf(cell, date1904) || readCell(cell, date1904);
}

/** The text wins over its link, which keeps the old address when someone types a new one. */
export function readCell(cell: CellObject, date1904: boolean): Cell {
  const content = contentOf(cell, date1904);
  if (typeof content !== 'string') return content;
  const target = cell.l?.Target ?? '';
  return withoutMailto(tidyCell(content) || (target.startsWith('#') ? '' : tidyCell(target)));
}
