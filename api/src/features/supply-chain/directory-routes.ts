import type { z } from 'zod';
import { countByCountry } from '#core/companies/counts.ts';
import { familyOf } from '#core/companies/family.ts';
import { companiesCoded, eachOnce, type StoredCompany } from '#core/companies/rows.ts';
import { searchCompanies } from '#core/companies/search.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { creditOf, type Dataset, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { notFound } from '#core/refusal.ts';
import { findCompaniesInOpenSearch } from '#core/search-index/companies.ts';
import { suppliers } from '#core/supply-chain/suppliers.ts';
import { type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { findCompanies, getCompany, getDirectory } from '#shared/contract/companies.ts';
import { formatsYielding } from '#sources/registry.ts';

const format = formatsYielding('company');

async function present(
  db: Database,
  organisationId: number,
  rows: StoredCompany[],
  datasets: Dataset[],
): Promise<z.input<typeof findCompanies.output>['items']> {
  const registered = await suppliers(db).findAll({
    where: { organisationId, companyCode: rows.map(({ code }) => code) },
    attributes: ['id', 'companyCode'],
  });
  return withDatasets(rows, datasets).map(([{ code, data }, dataset]) => ({
    ...data,
    id: code,
    source: creditOf(dataset),
    supplierId: registered.find(({ companyCode }) => companyCode === code)?.id,
  }));
}

export const directoryRoutes: Route[] = [
  route(getDirectory, async ({ context: { corpus } }) => {
    const counts = await countByCountry(corpus);
    const samples = (await loadDatasets(corpus, { format })).filter(({ isSample }) => isSample);
    return {
      total: counts.reduce((sum, { total }) => sum + total, 0),
      samples: samples.reduce((sum, { size }) => sum + size, 0),
      countries: counts.filter(({ country }) => country),
    };
  }),

  route(findCompanies, async ({ context, input, member }) => {
    const { db, corpus } = context;
    const { rows, hasMore } = await searchCompanies(corpus, input, (phrases, limit) =>
      findCompaniesInOpenSearch(context, phrases, limit),
    );
    const datasets = await loadDatasets(corpus, { format });
    const items = await present(db, member.organisationId, rows, datasets);
    return { items, hasMore, ...coverageOf(datasets, items.length > 0) };
  }),

  route(getCompany, async ({ context: { db, corpus }, input: { code }, member }) => {
    const rows = eachOnce(await companiesCoded(corpus, [code]));
    const [company] = await present(db, member.organisationId, rows, await loadDatasets(corpus, { format }));
    if (!company) throw notFound();
    return { ...company, ...(await familyOf(corpus, code)) };
  }),
];
