import type { z } from 'zod';
import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { loadDatasets } from '#core/intel/datasets.ts';
import { audienceOf, OUTSIDE } from '#core/intel/restricted.ts';
import { MAX_EXPORTED } from '#core/paging.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { guessIndicator } from '#core/threats/indicator.ts';
import { judge } from '#core/threats/look-up.ts';
import { loadNames } from '#core/threats/names.ts';
import { findArticles } from '#core/threats/news.ts';
import { loadThreats } from '#core/threats/present.ts';
import { type Call, type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { translator } from '#platform/i18n.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import type { Coverage } from '#shared/contract/fields.ts';
import {
  exportThreats,
  getThreat,
  getThreatTrends,
  listMalware,
  listNews,
  listPhishing,
  listThreatNames,
} from '#shared/contract/threats.ts';
import { detectIndicator } from '#shared/indicators/parse.ts';
import { formatsFilling, formatsYielding } from '#sources/registry.ts';
import { threatRows } from './export.ts';
import { findThreats, selectionFor } from './list.ts';
import { relatedTo } from './related.ts';
import { trendsOf } from './trends.ts';

/** MISP and STIX can fill either feed, so a dataset's size does not tell whether this one holds anything. */
async function coverageOfFeed(corpus: Database, feed: ThreatFeed, total: number): Promise<Coverage> {
  const holdsAny = await corpus.selectNumber(sql`SELECT 1 FROM threats WHERE feed = ${feed} LIMIT 1`);
  return coverageOf(await loadDatasets(corpus, { format: formatsFilling(feed) }), total > 0, holdsAny > 0);
}

async function list(
  feed: ThreatFeed,
  { context: { corpus }, input, member }: Call<typeof listMalware>,
): Promise<z.input<typeof listMalware.output>> {
  const page = await findThreats(corpus, await selectionFor(corpus, feed, input, member), input);
  const indicator = guessIndicator(input.query ?? '');
  return {
    ...page,
    ...(await coverageOfFeed(corpus, feed, page.total)),
    items: await loadThreats(corpus, page.items, audienceOf(member)),
    lookUp: indicator ? await judge(corpus, indicator, feed, audienceOf(member)) : null,
  };
}

export const threatsFeature: Feature = {
  routes: [
    route(listMalware, (call) => list('malware', call)),
    route(listPhishing, (call) => list('phishing', call)),

    route(getThreat, async ({ context: { corpus }, input, member }) => {
      const [threat] = await loadThreats(corpus, [input.id], audienceOf(member));
      if (!threat) throw notFound();
      return { ...threat, related: await relatedTo(corpus, threat, audienceOf(member)) };
    }),

    route(getThreatTrends, async ({ context: { corpus }, input, member }) => {
      const selection = await selectionFor(corpus, input.feed, input, member);
      return trendsOf(corpus, input.feed, selection, member.organisation.timeZone);
    }),

    route(listThreatNames, async ({ context, input }) => ({
      names: [...(await loadNames(context.corpus, input.feed)).values()],
    })),

    route(exportThreats, async ({ context: { db, corpus }, input, member, locale }) => {
      requirePermission(member, 'search');
      const { feed, format } = input;
      const selection = await selectionFor(corpus, feed, input, member);
      const { items: ids, nextCursor } = await findThreats(corpus, selection, { limit: MAX_EXPORTED });
      if (nextCursor) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
      const threats = await loadThreats(corpus, ids, OUTSIDE);
      const rows = threatRows(feed, threats, ids.length - threats.length, translator(locale));
      await recordActivity(db, member, 'feedExported', { rows: threats.length, feed });
      return spreadsheetFile(`ronda-${feed}`, format, rows);
    }),

    route(listNews, async ({ context: { corpus }, input }) => {
      const page = await findArticles(corpus, detectIndicator(input.query ?? '') ?? input.query, input);
      return {
        ...page,
        ...coverageOf(await loadDatasets(corpus, { format: formatsYielding('article') }), page.total > 0),
      };
    }),
  ],
};
