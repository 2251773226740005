import type { Database } from '#platform/db/database.ts';
import { chunksOf, sql } from '#platform/db/sql.ts';
import type { Confidence } from '#shared/catalog/findings.ts';
import type { Reason } from '#shared/contract/findings.ts';
import { type Dataset, loadDatasets, withDatasets } from '../intel/datasets.ts';
import { cveName } from '../vulnerabilities/cve-id.ts';
import { matchCpe } from '../vulnerabilities/match.ts';
import { type MergedCve, mergeReports } from '../vulnerabilities/merge.ts';
import { type Report, selectReports } from '../vulnerabilities/reports.ts';
import { EPSS_SCALE, LIKELY_EPSS } from '../vulnerabilities/summaries.ts';
import type { Problem } from './problems.ts';
import type { Installed } from './software.ts';

/** An old PHP has hundreds of CVEs and one remedy. Beyond the first of them, only those in KEV go to the inbox. */
const FINDINGS_PER_PRODUCT = 25;

interface Match extends Pick<MergedCve, 'cvss' | 'description' | 'exploited'> {
  cve: string;
  confidence: Confidence;
  priority: number;
  epss?: number;
  sightings: Problem['sightings'];
}

/** Every source has the plain variant, so that one more source is never news. Entering KEV is. */
const sightingsOf = ([{ kind }, { id, name, attributionUrl, isSample }]: [Report, Dataset]): Problem['sightings'] =>
  (kind === 'kev' ? ['', 'kev'] : ['']).map((variant) => ({
    dataset: { id, name, attributionUrl, isSample },
    variant,
  }));

/** What to fix first comes first. */
async function matchesOf(corpus: Database, installed: Installed, isSample: boolean): Promise<Match[]> {
  const { vendor, product, version } = installed;
  const confidences = await matchCpe(corpus, { vendor: vendor || undefined, product, version });
  const matches: Match[] = [];
  for (const ids of chunksOf([...confidences.keys()], 250)) {
    const reports = await selectReports(corpus, sql`cve_id IN (${ids})`);
    const from = await loadDatasets(corpus, { id: [...new Set(reports.map((report) => report.datasetId))] });
    // Invented CVEs are for invented hosts alone.
    const usable = from.filter((dataset) => isSample || !dataset.isSample);
    const byCve = Map.groupBy(withDatasets(reports, usable), ([report]) => report.cveId);
    const ranks = await corpus.select<{ id: number; priority: number; epss: number }>(
      sql`SELECT id, priority, epss FROM cves WHERE id IN (${ids}) ORDER BY id DESC`,
    );
    for (const { id, priority, epss } of ranks) {
      const own = byCve.get(id);
      if (!own) continue;
      const { cvss, description, exploited } = mergeReports(own.map(([report]) => report));
      matches.push({
        ...{ cvss, description, exploited, priority },
        cve: cveName(id),
        confidence: confidences.get(id) ?? 'possible',
        epss: epss < 0 ? undefined : epss / EPSS_SCALE,
        sightings: own.flatMap(sightingsOf),
      });
    }
  }
  return matches.sort((a, b) => b.priority - a.priority || a.cve.localeCompare(b.cve));
}

function problemOf({ host, label: product, isDeclared }: Installed, match: Match, rank: number): Problem {
  const { cve, cvss, description, exploited, epss, priority } = match;
  // A banner can lie, and distributions patch without changing it.
  const confidence = isDeclared ? match.confidence : 'possible';
  const reasons: Reason[] = [{ code: isDeclared ? 'asset-cve-declared' : 'asset-cve-banner', value: product }];
  if (match.confidence === 'possible') reasons.push({ code: 'asset-cve-unanalysed' });
  if (exploited) reasons.push({ code: exploited.isUsedByRansomware ? 'used-by-ransomware' : 'exploited' });
  if (epss !== undefined && epss >= LIKELY_EPSS)
    reasons.push({ code: 'asset-cve-likely', value: String(Math.round(epss * 100)) });
  const named = { cve, product, confidence, cvss: cvss?.score };
  return {
    ...{ host, priority, reasons },
    kind: 'asset-vulnerability',
    identity: [host, cve],
    subject: host,
    severity: exploited ? 'critical' : cvss ? (cvss.severity ?? 'low') : 'medium',
    vulnerability: { ...named, epss, kev: exploited !== undefined },
    evidence: { ...named, site: host, about: cve, description },
    sightings: exploited || rank < FINDINGS_PER_PRODUCT ? match.sightings : [],
  };
}

export async function vulnerabilityProblems(corpus: Database, all: Installed[], isSample: boolean): Promise<Problem[]> {
  const known = new Map<string, Match[]>();
  const problems: Problem[] = [];
  for (const installed of all) {
    const key = JSON.stringify([installed.vendor, installed.product, installed.version]);
    const matches = known.get(key) ?? (await matchesOf(corpus, installed, isSample));
    known.set(key, matches);
    problems.push(...matches.map((match, rank) => problemOf(installed, match, rank)));
  }
  return problems;
}
