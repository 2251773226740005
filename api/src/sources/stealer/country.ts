import { folded } from '#platform/spreadsheets/header.ts';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const NOT_COUNTRIES = ['EU', 'EZ', 'QO', 'UN', 'XA', 'XB', 'ZZ'];
/** Common in logs, and not what the standard calls them. */
const OTHER_NAMES = {
  usa: 'US',
  unitedstatesofamerica: 'US',
  russianfederation: 'RU',
  turkey: 'TR',
  czechrepublic: 'CZ',
  hongkong: 'HK',
  myanmar: 'MM',
};
/** `[ID]…`, `ID[…]`, `ID_192.0.2.1…`, or the code joined to a hardware id. */
const IN_FOLDER_NAME = /^\[([A-Z]{2})\]|^([A-Z]{2})(?=\[|[ _-]\d{1,3}[._]\d{1,3}[._]|_?[\dA-Z]{30})/;

let codes: Map<string, string> | undefined;

function listCodes(): Map<string, string> {
  const languages = ['en', 'id'].map((locale) => new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' }));
  const found = new Map(Object.entries(OTHER_NAMES));
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const names = languages.flatMap((language) => language.of(code) ?? []);
    if (names.length === 0 || NOT_COUNTRIES.includes(code)) continue;
    // A retired code, or `UK`, gives today's.
    const current = new Intl.Locale(`und-${code}`).region ?? code;
    for (const name of [code, ...names]) found.set(folded(name), current);
  }
  return found;
}

/** From a code or a name, alone or as a part of `Indonesia (ID)` or `Bandung, Jawa Barat, Indonesia (40111)`. */
export function countryOf(text = ''): string | undefined {
  codes ??= listCodes();
  const parts = [text, ...text.split(/[,/()|]/).reverse()];
  return parts.map((part) => codes?.get(folded(part))).find(Boolean);
}

export function countryOfFolder(name: string): string | undefined {
  const [, bracketed, leading] = IN_FOLDER_NAME.exec(name) ?? [];
  return countryOf(bracketed ?? leading);
}
