import type { z } from 'zod';
import { recordActivity } from '#core/audit/activity.ts';
import { loadDatasets, statusOf } from '#core/intel/datasets.ts';
import { MAX_EXPORTED } from '#core/paging.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { guessIndicator } from '#core/threats/indicator.ts';
import { judge } from '#core/threats/look-up.ts';
import { loadNames } from '#core/threats/names.ts';
import { findArticles } from '#core/threats/news.ts';
import { loadThreats } from '#core/threats/present.ts';
import { type Call, type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { translator } from '#platform/i18n.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import {
  type Coverage,
  exportThreats,
  getThreat,
  getThreatTrends,
  listMalware,
  listNews,
  listPhishing,
  listThreatNames,
} from '#shared/contract/threats.ts';
import { detectIndicator } from '#shared/indicators/parse.ts';
import { threatRows } from './export.ts';
import { findThreats, selectionFor } from './list.ts';
import { relatedTo } from './related.ts';
import { trendsOf } from './trends.ts';

const formats: Record<ThreatFeed, string[]> = {
  malware: ['urlhaus', 'threatfox', 'malwarebazaar', 'feodo', 'misp', 'stix'],
  phishing: ['openphish', 'phishtank', 'phishing-database', 'misp', 'stix'],
};

/** "Nothing found" is said only when nothing else could explain an empty answer. */
async function coverageOf(corpus: Database, total: number, format: string[], held: Sql): Promise<Coverage> {
  const datasets = await loadDatasets(corpus, { format });
  const failingSources = datasets.filter((dataset) => statusOf(dataset) === 'failed').map((dataset) => dataset.name);
  if (total > 0) return { failingSources, outcome: 'found' };
  if (failingSources.length > 0) return { failingSources, outcome: 'source_failing' };
  const holdsAny = await corpus.selectNumber(sql`SELECT 1 FROM ${held} LIMIT 1`);
  return { failingSources, outcome: holdsAny ? 'nothing_found' : 'no_source' };
}

async function list(
  feed: ThreatFeed,
  { context: { corpus }, input, member }: Call<typeof listMalware>,
): Promise<z.input<typeof listMalware.output>> {
  const page = await findThreats(corpus, await selectionFor(corpus, feed, input, member.organisation.timeZone), input);
  const indicator = guessIndicator(input.query ?? '');
  return {
    ...page,
    ...(await coverageOf(corpus, page.total, formats[feed], sql`threats WHERE feed = ${feed}`)),
    items: await loadThreats(corpus, page.items),
    lookUp: indicator ? await judge(corpus, indicator, feed) : null,
  };
}

export const threatsFeature: Feature = {
  routes: [
    route(listMalware, (call) => list('malware', call)),
    route(listPhishing, (call) => list('phishing', call)),

    route(getThreat, async ({ context: { corpus }, input }) => {
      const [threat] = await loadThreats(corpus, [input.id]);
      if (!threat) throw notFound();
      return { ...threat, related: await relatedTo(corpus, threat) };
    }),

    route(getThreatTrends, async ({ context: { corpus }, input, member: { organisation } }) => {
      const selection = await selectionFor(corpus, input.feed, input, organisation.timeZone);
      return trendsOf(corpus, input.feed, selection, organisation.timeZone);
    }),

    route(listThreatNames, async ({ context, input }) => ({
      names: [...(await loadNames(context.corpus, input.feed)).values()],
    })),

    route(exportThreats, async ({ context: { db, corpus }, input, member, locale }) => {
      if (!member.permissions.includes('search')) throw refuse(403, 'permission_denied');
      const { feed, format } = input;
      const selection = await selectionFor(corpus, feed, input, member.organisation.timeZone);
      const { items: ids, nextCursor } = await findThreats(corpus, selection, { limit: MAX_EXPORTED });
      if (nextCursor) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
      const threats = await loadThreats(corpus, ids, { isPassedOn: true });
      const rows = threatRows(feed, threats, ids.length - threats.length, translator(locale));
      await recordActivity(db, member, 'feedExported', { rows: threats.length, feed });
      return { name: `ronda-${feed}.${format}`, ...(await writeSpreadsheet(format, rows)) };
    }),

    route(listNews, async ({ context: { corpus }, input }) => {
      const page = await findArticles(corpus, detectIndicator(input.query ?? '') ?? input.query, input);
      return { ...page, ...(await coverageOf(corpus, page.total, ['rss'], sql`records WHERE kind = 'article'`)) };
    }),
  ],
};
