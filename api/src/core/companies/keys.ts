import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { TextIndex } from '#platform/db/text-index.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { words } from '#shared/indicators/words.ts';
import type { Company } from '../intel/kinds/company.ts';

// The text index holds every beginning of every word as a term of its own. A prefix query would merge the lists of
// all the words that start alike, and so take longer as the directory grows; one term is one list, read until enough.

const MAX_KEY_LENGTH = 48;
const [SHORTEST_PREFIX, LONGEST_PREFIX] = [2, 12];

export const COMPANY_TEXT = 'company_text';
export const companyText = (corpus: Database): TextIndex => new TextIndex(corpus, COMPANY_TEXT);

export const isLei = (text: string): boolean => /^[A-Z\d]{18}\d\d$/.test(text);

/** As it is printed or typed, with any spaces and dots. */
export const numberKey = (number: string): string => words(number).join('').toUpperCase().slice(0, 60).toWellFormed();

/** What makes two rows the same company. A registry's numbers are its own, so the country is a part of it. */
export function companyCode({ lei, number = '', country = '', name, city }: Partial<Company>): string {
  if (lei) return lei;
  const key = numberKey(number);
  return key ? `${key}:${country}` : `#${digest(words(name ?? ''), country, words(city ?? ''))}`;
}

export const sortKey = (parts: string[]): string => parts.join(' ').slice(0, MAX_KEY_LENGTH).toWellFormed().trimEnd();

/** Longer than any prefix, so that no name can have it. */
const countryTerm = (country: string): string => `${'x'.repeat(LONGEST_PREFIX)}${country}`;

export function termsOf({ name, otherNames = [], domain = '', country, lei, number }: Company): string {
  const terms = new Set(country ? [countryTerm(country)] : []);
  for (const word of [name, ...otherNames, domain].flatMap(companyWords))
    for (let end = SHORTEST_PREFIX; end <= Math.min(word.length, LONGEST_PREFIX); end++) terms.add(word.slice(0, end));
  // Where the code is the LEI, this is the only way to the registry's number.
  if (lei && number) terms.add(numberKey(number).slice(0, LONGEST_PREFIX));
  return [...terms].join(' ');
}

/** Empty when no word is long enough to look for. */
export function termsFor(parts: string[], country: string | undefined): string[] {
  const terms = parts.filter((word) => word.length >= SHORTEST_PREFIX).map((word) => word.slice(0, LONGEST_PREFIX));
  return terms.length > 0 && country ? [...terms, countryTerm(country)] : terms;
}
