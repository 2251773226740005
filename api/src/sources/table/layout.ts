import { readOrigin } from '#core/ingest/credential-lines/origin.ts';
import { secretKindOf } from '#core/ingest/credential-lines/secret-kind.ts';
import { usualWidth } from '#platform/spreadsheets/delimiter.ts';
import type { Header } from '#platform/spreadsheets/header.ts';
import { columnLetter, type Row } from '#platform/spreadsheets/sheet.ts';
import { looksLikePassword } from '#shared/indicators/secrets.ts';
import { type Choices, ColumnsError, chosenPlaces, listColumns, namesAmong, type Places } from './chosen-columns.ts';
import { addressIn, fields, headerAmong, textIn } from './headers.ts';

export interface Layout {
  header?: Header;
  places: Places;
  /** In delimited text, a row of another width has its cells in the wrong columns. */
  width?: number;
  /** The file has spaces around its delimiters, so they are not part of a password. */
  isPadded: boolean;
}

type Test = (text: string) => unknown;

const isHash: Test = (text) => secretKindOf(text) !== 'plaintext';
const isSecret: Test = (text) => isHash(text) || looksLikePassword(text);
const isUrl: Test = (text) => readOrigin(text)?.hasScheme;
/** Not a name, and not a number, a date or an IP address. */
const mayBePassword: Test = (text) => !/\s|^[\d+./:-]+$/.test(text);

function mostlyHolds(body: Row[], index: number | undefined, test: Test, share = 1 / 2): boolean {
  const texts = index === undefined ? [] : body.map(({ cells }) => textIn(cells[index])).filter(Boolean);
  return texts.filter(test).length > texts.length * share;
}

function namedPlaces(header: Header, chosen: Places): Places {
  const places: Places = {};
  for (const field of fields) {
    // A chosen password column has no other to fall back on.
    const isSettled = field in chosen || (field === 'hash' && 'password' in chosen);
    const [first, second] = header.places.get(field)?.filter((index) => !Object.values(chosen).includes(index)) ?? [];
    if (isSettled || first === undefined) continue;
    if (second !== undefined) {
      const choice = field === 'hash' || field === 'salt' ? 'password' : field;
      throw new ColumnsError(
        `columns ${columnLetter(first)} and ${columnLetter(second)} could both be the ${field}; choose the ${choice} column`,
      );
    }
    places[field] = first;
  }
  return places;
}

/**
 * Returns the columns left over that could be passwords. A user name looks like a password and is stored in the
 * clear, so `login` is never told by content.
 */
function addByContent(
  places: Places,
  body: Row[],
  width: number,
  mayGuessPassword: boolean,
  header: Header | undefined,
): number[] {
  const indexes = Array.from({ length: width }, (_, index) => index);
  let free = indexes.filter((at) => !Object.values(places).includes(at) && body.some(({ cells }) => textIn(cells[at])));
  const claim = (field: keyof Places, test: Test): void => {
    const [only, another] = free.filter((index) => mostlyHolds(body, index, test));
    if (field in places || only === undefined || another !== undefined) return;
    places[field] = only;
    free = free.filter((index) => index !== only);
  };
  if (!('login' in places)) claim('email', addressIn);
  if (header) {
    const known = [...header.places.values()].flat();
    // Many passwords are plain words, so a few that are not are enough to ask.
    return free.filter((index) => !known.includes(index) && mostlyHolds(body, index, isSecret, 1 / 4));
  }
  if (!('password' in places)) claim('hash', isHash);
  // In a wider table, a URL is more likely a picture or a home page.
  if (width <= 3) claim('url', isUrl);
  if (mayGuessPassword && free.length === 1 && !('hash' in places)) claim('password', mayBePassword);
  return free;
}

/** Tells a table's columns from its first rows, or throws a `ColumnsError`. */
export function layoutOf(sample: Row[], choices: Choices, isDelimited: boolean): Layout {
  const header = headerAmong(sample, namesAmong(choices));
  const body = sample.filter(({ number }) => number > (header?.row.number ?? 0));
  const widest = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const width = isDelimited ? (header?.row.cells.length ?? usualWidth(body).width) : widest;
  const refusal = (fault: string): Error => new ColumnsError(`${fault}; ${listColumns(header, width)}`);

  const chosen = chosenPlaces(choices, header, width);
  const places = { ...(header && namedPlaces(header, chosen)), ...chosen };
  const unexplained = addByContent(places, body, width, choices.length === 0, header);
  const { email, login, password, hash } = places;
  if (email === undefined && login === undefined) throw refusal('choose the email or login column');
  if (choices.length === 0 && unexplained.length > 0 && (password ?? hash) === undefined)
    throw refusal('choose the password column, or only the email column if there is none');
  if (body.length === 0) throw refusal('there are no rows below the header');

  const hasAddresses = mostlyHolds(body, email, addressIn) || mostlyHolds(body, login, addressIn);
  if (mostlyHolds(body, login, isHash) || (!hasAddresses && mostlyHolds(body, password, addressIn)))
    throw refusal('the login and password columns seem to be swapped; choose them');
  if (login === undefined && mostlyHolds(body, email, (text) => !text.includes('@')))
    throw refusal('the email column holds no addresses; choose it, or choose it as the login column');

  const secrets = (header ? [header.row] : body).map(({ cells }) => cells[password ?? hash ?? -1]).filter(Boolean);
  const isSpaced = secrets.every((cell) => typeof cell === 'string' && cell !== cell.trim());
  const isPadded = isDelimited && isSpaced && (header !== undefined || secrets.length > 1);
  return { header, places, width: isDelimited ? width : undefined, isPadded };
}
