import { credentialOf } from '#core/ingest/credential-fields.ts';
import { secretKindOf } from '#core/ingest/credential-lines/secret-kind.ts';
import type { Parsed } from '#core/ingest/source.ts';
import type { Credential } from '#core/intel/credential.ts';
import { ExplainedError } from '#platform/errors.ts';
import { headerReader } from '#platform/spreadsheets/header.ts';
import type { Cell, Row } from '#platform/spreadsheets/sheet.ts';
import { addressIn, type Field, fields, knownColumns, otherClasses, textIn } from './headers.ts';
import type { Layout } from './layout.ts';

const BARE_DIGEST = /^[\da-f]{32,128}$/i;

const readHeader = headerReader(knownColumns);
const isFilled = (cell?: Cell): boolean => typeof cell === 'object' || textIn(cell) !== '';

/** Tables that were pasted together repeat their header. In another order, passwords would be read as logins. */
function repeatsHeader(row: Row, { header, places }: Layout): boolean {
  const again = readHeader(row);
  if (!again || !(again.places.has('email') || again.places.has('login'))) return false;
  const named = fields.filter((field) => again.places.has(field));
  if (named.length < 2) return row.cells.every((cell, index) => cell === header?.row.cells[index]);
  const expected = (field: Field): number | undefined =>
    header?.places.get(field)?.[0] ?? places[field] ?? (field === 'login' ? places.email : undefined);
  if (named.every((field) => again.places.get(field)?.[0] === expected(field))) return true;
  throw new ExplainedError(`row ${row.number} is the header of another table; put each table in its own file`);
}

function readRow(row: Row, layout: Layout): Credential | string {
  const { cells, number } = row;
  const { header, places, width = cells.length, isPadded } = layout;
  const at = (field: Field): Cell | undefined => (places[field] === undefined ? undefined : cells[places[field]]);
  if (cells.length === 0) return 'long_row';
  if (header && number < header.row.number) return 'banner';
  const address = addressIn(at('email')) ?? addressIn(at('login'));
  if (!address && repeatsHeader(row, layout)) return 'banner';
  if (cells.slice(width).some(textIn) || (!address && cells.length < width)) return 'cell_count';

  const filled = (['password', 'hash'] as const).map(at).find(isFilled) ?? '';
  if (typeof filled === 'object' || (!address && typeof at('login') === 'object')) return 'bad_cell';
  const [secret, salt] = [isPadded ? filled.trim() : filled, textIn(at('salt'))];
  const login = address ?? textIn(at('login'));
  if (!address) {
    if (login === '') return textIn(at('email')) ? 'not_an_address' : 'no_login';
    if (secret === '') return 'no_password';
    if (addressIn(secret) || secretKindOf(login) !== 'plaintext') return 'swapped';
  }
  return credentialOf(login, salt && BARE_DIGEST.test(secret) ? `${secret}:${salt}` : secret, textIn(at('url')));
}

/** A column counts once it holds something. */
function dataClassesOf(body: Row[], items: Credential[], { header, places }: Layout): string[] {
  const holds = (index: number, test: (cell?: Cell) => unknown): boolean =>
    body.some(({ cells }) => test(cells[index]));
  const { login } = places;
  return [
    items.some(({ isEmail }) => isEmail) && 'Email addresses',
    login !== undefined && holds(login, (cell) => isFilled(cell) && !addressIn(cell)) && 'Usernames',
    items.some(({ password }) => password) && 'Passwords',
    ...otherClasses.filter((name) => header?.places.get(name)?.some((index) => holds(index, isFilled))),
  ].filter((name) => name !== false);
}

export function readRows(rows: Row[], layout: Layout): Parsed<Credential> {
  const parsed: Parsed<Credential> = { items: [], rejections: [] };
  const accepted: Row[] = [];
  for (const row of rows) {
    if (row.number === layout.header?.row.number) continue;
    const result = readRow(row, layout);
    if (typeof result === 'string') {
      parsed.rejections.push({ position: row.number, reason: result });
      continue;
    }
    parsed.items.push(result);
    accepted.push(row);
  }
  return { ...parsed, dataClasses: dataClassesOf(accepted, parsed.items, layout) };
}
