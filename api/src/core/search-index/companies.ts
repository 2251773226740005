import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { indexedText, type Phrases } from '#platform/db/text-index.ts';
import { COMPANY_TEXT, termsOf } from '../companies/keys.ts';
import { selectCompanies } from '../companies/rows.ts';
import { askIndex, phraseQuery } from './ask.ts';
import type { Subject } from './indexes.ts';

export const companiesSubject: Subject = {
  label: 'companies',
  table: 'companies',
  textTable: COMPANY_TEXT,
  fields: {},
  async documents(corpus, ids) {
    const rows = await selectCompanies(corpus, sql`WHERE id IN (${ids})`);
    return rows.map(({ id, data }) => ({ id, terms: indexedText(termsOf(data)) }));
  },
};

/** The lowest ids that match. */
export async function findCompaniesInOpenSearch(
  context: Context,
  phrases: Phrases,
  limit: number,
): Promise<number[] | undefined> {
  const body = { query: phraseQuery(phrases), sort: [{ id: 'asc' }], size: limit, track_total_hits: false };
  return (await askIndex(context, companiesSubject, body))?.hits.hits.map(({ sort: [id = 0] }) => id);
}
