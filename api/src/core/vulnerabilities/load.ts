import type { z } from 'zod';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import type { cveDetail } from '#shared/contract/cve.ts';
import { creditOf, type Dataset, loadDatasets, withDatasets } from '../intel/datasets.ts';
import { cveId, cveName, readCveName } from './cve-id.ts';
import { type StoredScore, selectScores } from './epss-store.ts';
import { mergeReports } from './merge.ts';
import { labelOf } from './product-names.ts';
import { type Report, selectReports } from './reports.ts';
import { EPSS_SCALE } from './summaries.ts';

const PRODUCTS_NAMED = 10;

export type PresentedCve = z.input<typeof cveDetail>;

const dateOrNull = (time: number | undefined): Date | null => (time === undefined ? null : new Date(time));

function changesIn(reports: [Report, Dataset][], publishedAt: number | undefined): PresentedCve['changes'] {
  const first = reports.find(([{ kind, data }]) => kind === 'cve' && data.publishedAt === publishedAt);
  return reports
    .flatMap(([report, { name: source }]) => [
      ...(report === first?.[0] && publishedAt ? [{ at: publishedAt, kind: 'published' as const, source }] : []),
      ...(report.kind === 'kev' ? [{ at: report.data.addedAt, kind: 'exploited' as const, source }] : []),
      ...report.changes.map((change) => ({ ...change, source })),
    ])
    .sort((a, b) => b.at - a.at)
    .map((change) => ({ ...change, at: new Date(change.at) }));
}

function present(id: number, reports: [Report, Dataset][], [epss]: [StoredScore, Dataset][]): PresentedCve {
  const { exploited, ...merged } = mergeReports(reports.map(([report]) => report));
  const vulnerable = merged.affected.filter(({ ranges }) => ranges.length > 0);
  // What a source calls a product is the same product again once NVD has named it.
  const named = vulnerable.filter(({ isAnalysed }) => isAnalysed === vulnerable[0]?.isAnalysed);
  return {
    ...merged,
    id: cveName(id),
    title: merged.title ?? null,
    description: merged.description ?? '',
    status: merged.status ?? null,
    cvss: merged.cvss ?? null,
    severity: merged.cvss?.severity ?? null,
    kev: exploited !== undefined,
    ransomware: exploited?.isUsedByRansomware ?? false,
    exploitation: exploited ? { ...exploited, addedAt: new Date(exploited.addedAt) } : null,
    epss: epss ? epss[0].score / EPSS_SCALE : null,
    forecast: epss ? { percentile: epss[0].percentile / EPSS_SCALE, scoredAt: new Date(epss[0].scoredAt) } : null,
    affected: vulnerable,
    products: [...new Set(named.map(labelOf))].slice(0, PRODUCTS_NAMED),
    publishedAt: dateOrNull(merged.publishedAt),
    modifiedAt: dateOrNull(merged.modifiedAt),
    changes: changesIn(reports, merged.publishedAt),
    sources: [
      ...reports.map(([{ arrivedAt }, dataset]) => ({ ...creditOf(dataset), seenAt: new Date(arrivedAt) })),
      ...(epss ? [{ ...creditOf(epss[1]), seenAt: new Date(epss[0].seenAt) }] : []),
    ],
  };
}

/** In the order given, leaving out any that no source describes. For a few hundred at a time. */
export async function loadCves(corpus: Database, ids: number[]): Promise<PresentedCve[]> {
  const reports = await selectReports(corpus, sql`cve_id IN (${ids})`);
  const scores = await selectScores(corpus, sql`cve_id IN (${ids}) ORDER BY scored_at DESC, dataset_id`);
  const from = await loadDatasets(corpus, { id: [...new Set([...reports, ...scores].map((row) => row.datasetId))] });
  const reportsOf = Map.groupBy(withDatasets(reports, from), ([report]) => report.cveId);
  const scoresOf = Map.groupBy(withDatasets(scores, from), ([score]) => score.cveId);
  return ids.flatMap((id) => {
    const own = reportsOf.get(id);
    return own ? present(id, own, scoresOf.get(id) ?? []) : [];
  });
}

/** By its name, in any case. */
export async function findCve(corpus: Database, text: string): Promise<PresentedCve | undefined> {
  const name = readCveName(text);
  return name ? (await loadCves(corpus, [cveId(name)]))[0] : undefined;
}
