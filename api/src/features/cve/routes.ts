import { recordActivity } from '#core/audit/activity.ts';
import { creditOf, type Dataset, loadDatasets, statusOf } from '#core/intel/datasets.ts';
import { invalidField, Refusal, refuse } from '#core/refusal.ts';
import { readCveName } from '#core/vulnerabilities/cve-id.ts';
import { findCve, loadCves } from '#core/vulnerabilities/load.ts';
import { confidenceOf } from '#core/vulnerabilities/match.ts';
import { isSpelledAs, keysOf, spellingsOf } from '#core/vulnerabilities/product-names.ts';
import { type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import { exportCves, getCve, listCves, suggestCves } from '#shared/contract/cve.ts';
import { cveRows } from './export.ts';
import { findIds, productIn } from './query.ts';
import { suggestNames, suggestProducts } from './suggestions.ts';
import { watchRoutes } from './watch-routes.ts';

const MAX_EXPORTED = 10_000;

const cveDatasets = (corpus: Database): Promise<Dataset[]> =>
  loadDatasets(corpus, { format: ['nvd', 'cvelist', 'kev', 'epss'] });
const isFailing = (dataset: Dataset): boolean => statusOf(dataset) === 'failed';

/** "Nothing found" is said only when nothing else could explain it. EPSS alone describes no CVE. */
function whyEmpty(datasets: Dataset[], needsEpss = false): 'nothing_found' | 'no_source' | 'source_failing' {
  const [scores, records] = [true, false].map((isEpss) =>
    datasets.filter(({ format }) => (format === 'epss') === isEpss),
  );
  const needed = needsEpss ? [records, scores] : [records];
  if (needed.some((group) => group?.some(isFailing))) return 'source_failing';
  return needed.every((group) => group?.some(({ size }) => size > 0)) ? 'nothing_found' : 'no_source';
}

export const cveFeature: Feature = {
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
        outcome: page.total > 0 ? ('found' as const) : whyEmpty(datasets, Boolean(input.minEpss)),
        failingSources: datasets.filter(isFailing).map(({ name }) => name),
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
      const outcome = whyEmpty(await cveDatasets(corpus));
      if (outcome === 'nothing_found') throw new Refusal(404, 'not_found', { message: { key: 'cve.notFound.name' } });
      throw new Refusal(404, outcome, { message: { key: `cve.outcomes.${outcome}.title` } });
    }),

    route(exportCves, async ({ context: { db, corpus }, input, member, locale }) => {
      const { items, nextCursor } = await findIds(
        corpus,
        { ...input, limit: MAX_EXPORTED },
        member.organisation.timeZone,
      );
      if (nextCursor) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
      const rows = await cveRows(corpus, items, locale);
      await recordActivity(db, member, 'feedExported', { rows: rows.length - 1, feed: 'CVE' });
      return { name: `ronda-cve.${input.format}`, ...(await writeSpreadsheet(input.format, rows)) };
    }),

    ...watchRoutes,
  ],
};
