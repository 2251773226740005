import type { Database } from '#platform/db/database.ts';
import { ALWAYS, raw, type Sql, sql } from '#platform/db/sql.ts';
import { type Phrases, phrasesOf } from '#platform/db/text-index.ts';
import { companyWords, typedCompanyWords } from '#shared/indicators/company.ts';
import { companyText, numberKey, sortKey, termsFor } from './keys.ts';
import { eachOnce, type StoredCompany, selectCompanies } from './rows.ts';

/** Sorts after every character of a key. */
const LAST = '\u{10ffff}';

interface Wanted {
  country: string | undefined;
  limit: number;
  findElsewhere: FindElsewhere | undefined;
}

const inCountry = (country: string | undefined): Sql => (country ? sql`country = ${country}` : ALWAYS);

async function byNumber(corpus: Database, text: string, { country }: Wanted): Promise<StoredCompany[]> {
  const key = numberKey(text);
  // An LEI is a code by itself, and a registry's number has its country after it.
  const isCode = sql`code = ${key} OR code BETWEEN ${`${key}:`} AND ${`${key}:ZZ`}`;
  const rows = await selectCompanies(corpus, sql`WHERE ${isCode}`);
  return rows.filter(({ data }) => !country || data.country === country);
}

function byStart(corpus: Database, key: string, { country, limit }: Wanted): Promise<StoredCompany[]> {
  const index = raw(corpus.dialect.forceIndex(country ? 'companies_by_country' : 'companies_by_name'));
  return selectCompanies(
    corpus,
    sql`${index} WHERE ${inCountry(country)} AND name_key BETWEEN ${key} AND ${key + LAST} ORDER BY name_key LIMIT ${limit}`,
  );
}

/** The lowest ids that match, or undefined to leave it to the database. */
type FindElsewhere = (phrases: Phrases, limit: number) => Promise<number[] | undefined>;

async function byWords(
  corpus: Database,
  parts: string[],
  { country, limit, findElsewhere }: Wanted,
): Promise<StoredCompany[]> {
  const phrases = phrasesOf({ wanted: termsFor(parts, country), unwanted: [] });
  if (!phrases) return [];
  const first = sql`${companyText(corpus).having(phrases)} ORDER BY rowid LIMIT ${limit}`;
  const ids =
    (await findElsewhere?.(phrases, limit)) ??
    (await corpus.select<{ rowid: number }>(first)).map(({ rowid }) => rowid);
  return selectCompanies(corpus, sql`WHERE id IN (${ids}) ORDER BY name_key, id`);
}

/**
 * The company with this number, then the names that start with the text, then those that have its words anywhere.
 * Each step stops when it has enough, and nothing is counted or ranked, so the size of the directory hardly matters.
 */
export async function searchCompanies(
  corpus: Database,
  { query, country, limit }: { query: string; country?: string; limit: number },
  findElsewhere?: FindElsewhere,
): Promise<{ rows: StoredCompany[]; hasMore: boolean }> {
  const [typed, bare] = [typedCompanyWords(query), companyWords(query)];
  if (bare.length === 0) return { rows: [], hasMore: false };
  // Twice over, because the golden copy and the API can both have a company.
  const wanted = { country, limit: 2 * limit + 1, findElsewhere };
  const hasDigit = /\d/.test(query);
  const steps = [
    ...(hasDigit ? [() => byNumber(corpus, query, wanted)] : []),
    // The last word may be a legal form, or only the start of a word: "Bank Co".
    ...(typed.length > bare.length ? [typed, bare] : [bare]).flatMap((parts) => [
      () => byStart(corpus, sortKey(parts), wanted),
      () => byWords(corpus, parts, wanted),
    ]),
    ...(hasDigit ? [() => byWords(corpus, [numberKey(query)], wanted)] : []),
  ];
  let rows: StoredCompany[] = [];
  for (const step of steps) {
    rows = eachOnce([...rows, ...(await step())]);
    if (rows.length > limit) break;
  }
  return { rows: rows.slice(0, limit), hasMore: rows.length > limit };
}
