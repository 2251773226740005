import type { z } from 'zod';
import type { Database } from '#platform/db/database.ts';
import { chunksOf, sql } from '#platform/db/sql.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import type { threatReport, threatSummary } from '#shared/contract/threats.ts';
import { creditOf, type Dataset, pairWithDatasets } from '../intel/datasets.ts';
import { type Audience, reportsShownTo } from '../intel/restricted.ts';
import { hostOf } from './indicator.ts';
import { displayName, loadNames, nameLabel } from './names.ts';
import { firstSeenOf, lastSeenOf, latest, type Report, selectReports, statusAt } from './reports.ts';
import { isSharedHost } from './shared-hosts.ts';

type PresentedReport = z.input<typeof threatReport>;
export type PresentedThreat = z.input<typeof threatSummary> & { reports: PresentedReport[] };

const eachOnce = (names: string[]): string[] => lastOfEach(names, nameLabel);

function presentReport([report, dataset]: [Report, Dataset]): PresentedReport {
  const { families = [], tags = [], hashes = [] } = report.data;
  return {
    ...report.data,
    id: report.id,
    source: creditOf(dataset),
    status: statusAt(Date.now(), [report]),
    families,
    tags,
    hashes,
    firstSeen: new Date(report.firstSeen),
    lastSeen: new Date(lastSeenOf(report)),
    reportedAt: new Date(report.reportedAt),
  };
}

function presentThreat(id: number, pairs: [Report, Dataset][], families: Map<string, string>): PresentedThreat[] {
  const reports = pairs.map(([report]) => report);
  if (!reports[0]) return [];
  const { feed, type, value } = reports[0].data;
  const named = reports.flatMap(({ data }) => data.families ?? []);
  const tags = reports.flatMap(({ data }) => data.tags ?? []);
  const familyOf = (name: string): string | undefined => families.get(nameLabel(name));
  const threat = {
    id,
    feed,
    type,
    value,
    status: statusAt(Date.now(), reports),
    families: eachOnce([
      ...named.map((name) => familyOf(name) ?? displayName(name)),
      ...tags.flatMap((tag) => familyOf(tag) ?? []),
    ]),
    brands: eachOnce(reports.flatMap(({ data }) => data.brand ?? [])),
    tags: eachOnce(tags.filter((tag) => !familyOf(tag))),
    isOnSharedHost: isSharedHost(hostOf({ type, value }) ?? ''),
    firstSeen: new Date(firstSeenOf(reports)),
    lastSeen: new Date(latest(reports.map(lastSeenOf))),
    sources: [...new Set(pairs.map(([, dataset]) => dataset))].map(creditOf),
    reports: pairs.map(presentReport),
  };
  return [threat];
}

/** Each indicator with what all its sources say, in the order asked for. */
export async function loadThreats(
  corpus: Database,
  ids: number[],
  audience: Audience = {},
): Promise<PresentedThreat[]> {
  const threats: PresentedThreat[] = [];
  for (const chunk of chunksOf(ids, 200)) {
    const reports = await selectReports(corpus, sql`threat_id IN (${chunk})`);
    const shown = reportsShownTo(audience, await pairWithDatasets(corpus, reports));
    const names = new Set(reports.flatMap(({ data: { families = [], tags = [] } }) => [...families, ...tags]));
    const families = await loadNames(corpus, 'malware', [...names].map(nameLabel));
    const byThreat = Map.groupBy(shown, ([report]) => report.threatId);
    threats.push(...chunk.flatMap((id) => presentThreat(id, byThreat.get(id) ?? [], families)));
  }
  return threats;
}
