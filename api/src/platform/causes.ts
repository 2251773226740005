// Why an import, a download or a mail failed is written and stored in English, as the command line prints it.
// A screen in another language gets each known phrase replaced, and keeps names and numbers as they are.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Locale } from '#shared/catalog/locales.ts';
import { readMessages } from './i18n.ts';

const PROJECT = path.join(import.meta.dirname, '../../..');
const BLANK = /\{\{(\w+)\}\}/g;

interface Phrase {
  pattern: RegExp;
  translation: string;
}

/** Each file maps English phrases to those of its language. */
export function readCauses(locale: Locale, files = '{content,api/src/sources/*}/causes/**'): [string, string][] {
  return globSync(`${files}/${locale}.json`, { cwd: PROJECT }).flatMap((file) =>
    Object.entries<string>(JSON.parse(readFileSync(path.join(PROJECT, file), 'utf8'))),
  );
}

/** A table's reader fails with one of these messages. */
function spreadsheetCauses(locale: Locale): [string, string][] {
  const [english, other] = [readMessages('en'), readMessages(locale)].map(({ spreadsheet }) => Object(spreadsheet));
  return Object.keys(english).map((name) => [english[name], other[name]]);
}

/** A phrase stands between separators, as in `file: phrase; phrase (phrase)`. A blank that opens it is one word. */
function phraseOf([english, translation]: [string, string]): Phrase {
  const parts = english.split(BLANK).map((part, index) => {
    if (index % 2 === 0) return RegExp.escape(part);
    return `(?<${part}>${index === 1 && english.startsWith('{{') ? '\\S{1,300}' : '.{1,1000}?'})`;
  });
  return {
    pattern: new RegExp(`(?<=^|[:;] |\\()${parts.join('')}(?=$|[:;] | \\(|\\))`, 'gm'),
    translation: translation.replace(BLANK, (_, name) => `$<${name}>`),
  };
}

const phrasesByLocale = new Map<Locale, Phrase[]>();

/** The longest first, so that a short one does not take a part of it. */
function phrasesOf(locale: Locale): Phrase[] {
  const lengthOf = ([english]: [string, string]): number => english.replace(BLANK, '').length;
  const phrases =
    phrasesByLocale.get(locale) ??
    [...readCauses(locale), ...spreadsheetCauses(locale)].sort((a, b) => lengthOf(b) - lengthOf(a)).map(phraseOf);
  phrasesByLocale.set(locale, phrases);
  return phrases;
}

export function causeIn<Cause extends string | null>(locale: Locale, cause: Cause): Cause | string {
  if (!cause || locale === 'en') return cause;
  return phrasesOf(locale).reduce<string>(
    (text, { pattern, translation }) => text.replace(pattern, translation),
    cause,
  );
}
