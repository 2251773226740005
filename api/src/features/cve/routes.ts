import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { creditOf, type Dataset, loadDatasets } from '#core/intel/datasets.ts';
import { MAX_EXPORTED } from '#core/paging.ts';
import { invalidField, Refusal, refuse } from '#core/refusal.ts';
import { readCveName } from '#core/vulnerabilities/cve-id.ts';
import { findCve, loadCves } from '#core/vulnerabilities/load.ts';
import { confidenceOf } from '#core/vulnerabilities/match.ts';
import { isSpelledAs, keysOf, spellingsOf } from '#core/vulnerabilities/product-names.ts';
import { type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { exportCves, getCve, listCves, suggestCves } from '#shared/contract/cve.ts';
import type { Coverage } from '#shared/contract/fields.ts';
import { formatsYielding } from '#sources/registry.ts';
import { cveRows } from './export.ts';
import { findIds, productIn } from './query.ts';
import { samples } from './samples.ts';
import { suggestNames, suggestProducts } from './suggestions.ts';
import { watchRoutes } from './watch-routes.ts';

const cveDatasets = (corpus: Database): Promise<Dataset[]> =>
  loadDatasets(corpus, { format: formatsYielding('cve', 'kev', 'epss') });

/** EPSS alone describes no CVE, and matters only to a filter by its score. */
function coverageOfCves(datasets: Dataset[], isFound: boolean, needsEpss = false): Coverage {
  const has = (isEpss: boolean): boolean =>
    datasets.some(({ format, size }) => size > 0 && (format === 'epss') === isEpss);
  const needed = datasets.filter(({ format }) => isFound || needsEpss || format !== 'epss');
  return coverageOf(needed, isFound, has(false) && (!needsEpss || has(true)));
}

export const cveFeature: Feature = {
  samples,
  routes: [
    route(listCves, async ({ context: { corpus }, input, member }) => {
      const page = await findIds(corpus, input, member.organisation.timeZone);
      const datasets = await cveDatasets(corpus);
      const asked = productIn(input);
      const spellings = spellingsOf(asked ?? {});
      const items = (await loadCves(corpus, page.items)).map((cve) => {
        const named = cve.affected.filter((entry) => isSpelledAs(spellings, keysOf(entry)));
        return { ...cve, confidence: asked && confidenceOf(named, asked) };
      });
      return {
        ...page,
        items,
        ...coverageOfCves(datasets, page.total > 0, Boolean(input.minEpss)),
        credits: datasets.filter(({ size }) => size > 0).map(creditOf),
      };
    }),

    // Before the route that takes any name.
    route(suggestCves, async ({ context: { corpus }, input: { field, text, vendor } }) => ({
      items: await (field === 'name' ? suggestNames(corpus, text) : suggestProducts(corpus, field, text, vendor)),
    })),

    route(getCve, async ({ context: { corpus }, input }) => {
      if (!readCveName(input.id)) throw invalidField('id', 'cve.invalid.name');
      const cve = await findCve(corpus, input.id);
      if (cve) return cve;
      const { outcome } = coverageOfCves(await cveDatasets(corpus), false);
      if (outcome === 'nothing_found') throw new Refusal(404, 'not_found', { message: { key: 'cve.notFound.name' } });
      throw new Refusal(404, outcome, { message: { key: `search.outcomes.${outcome}.title` } });
    }),

    route(exportCves, async ({ context: { db, corpus }, input, member, locale }) => {
      requirePermission(member, 'search');
      const { items, nextCursor } = await findIds(
        corpus,
        { ...input, limit: MAX_EXPORTED },
        member.organisation.timeZone,
      );
      if (nextCursor) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
      const rows = await cveRows(corpus, items, locale);
      await recordActivity(db, member, 'feedExported', { rows: rows.length - 1, feed: 'CVE' });
      return spreadsheetFile('ronda-cve', input.format, rows);
    }),

    ...watchRoutes,
  ],
};
