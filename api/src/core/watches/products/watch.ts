import { sql } from '#platform/db/sql.ts';
import { DAY } from '#platform/time.ts';
import type { Confidence } from '#shared/catalog/findings.ts';
import type { Description } from '../../findings/findings.ts';
import type { Candidate } from '../../findings/raise.ts';
import { type Dataset, pairWithDatasets } from '../../intel/datasets.ts';
import { cveName } from '../../vulnerabilities/cve-id.ts';
import { type MergedCve, mergeReports } from '../../vulnerabilities/merge.ts';
import { labelOf, type Spelling, spellingsOf } from '../../vulnerabilities/product-names.ts';
import { type Report, selectReports } from '../../vulnerabilities/reports.ts';
import type { WatchKind } from '../watches.ts';
import { matcherFor } from './match.ts';

const BATCH_SIZE = 250;
/** How long before a product was watched a CVE may have been news. Older ones are for looking up. */
const LOOK_BACK = 30 * DAY;

interface Target {
  label: string;
  spellings: Spelling[];
  since: number;
}

interface Match {
  product: string;
  confidence: Confidence;
}

interface Changed {
  id: number;
  revision: number;
  publishedAt: number;
  /** When it was published or entered KEV, whichever is later. */
  newsAt: number;
}

function describe(cve: string, { cvss, description, exploited }: MergedCve, match: Match, isKev: boolean): Description {
  const reasons: Description['reasons'] = [{ code: `product-${match.confidence}`, value: match.product }];
  if (isKev) reasons.push({ code: exploited?.isUsedByRansomware ? 'used-by-ransomware' : 'exploited' });
  return {
    severity: isKev ? 'critical' : cvss ? (cvss.severity ?? 'low') : 'medium',
    subject: cve,
    reasons,
    evidence: { cve, ...match, cvss: cvss?.score, description },
    claimId: null,
  };
}

function candidatesFor(
  { id, publishedAt, newsAt }: Changed,
  reports: [Report, Dataset][],
  targets: Target[],
): Candidate[] {
  const merged = mergeReports(reports.map(([report]) => report));
  const confidenceFor = matcherFor(merged);
  const matches = targets.flatMap(({ label, spellings, since }): Match[] => {
    const confidence = newsAt >= since ? confidenceFor(spellings) : undefined;
    return confidence ? [{ product: label, confidence }] : [];
  });
  const match = matches.find(({ confidence }) => confidence === 'confirmed') ?? matches[0];
  if (!match) return [];

  const name = cveName(id);
  // KEV goes first, so that it describes the finding when the score is critical too.
  const inOrder = reports.toSorted(([a], [b]) => Number(b.kind === 'kev') - Number(a.kind === 'kev'));
  return inOrder.flatMap(([report, dataset]): Candidate[] => {
    const seen = {
      ...describe(name, merged, match, report.kind === 'kev'),
      kind: 'vulnerability' as const,
      identity: [name],
      isCurrent: true,
      dataset,
      seenAt: new Date(report.arrivedAt),
    };
    // Every source has the plain variant, so that one more source is never news. Entering KEV is.
    const published = { ...seen, variant: '', happenedAt: new Date(publishedAt) };
    if (report.kind !== 'kev') return [published];
    return [published, { ...seen, variant: 'kev', happenedAt: new Date(report.data.addedAt) }];
  });
}

/** New CVEs of the vendors and products that the organisation watches, and those that enter KEV. */
const productWatch: WatchKind = {
  name: 'products',
  dependsOn: ({ products }) => products.map(({ fingerprint, createdAt }) => [fingerprint, createdAt]),
  async read({ corpus }, { products }, position) {
    if (products.length === 0) return { candidates: [], position };
    const targets = products.map((watched) => ({
      label: labelOf(watched),
      spellings: spellingsOf(watched),
      since: watched.createdAt.getTime() - LOOK_BACK,
    }));
    const latest = await corpus.selectNumber(sql`SELECT MAX(revision) FROM cves`);
    const changed = await corpus.select<Changed>(sql`
      SELECT id, revision, published_at AS publishedAt, news_at AS newsAt FROM cves
      WHERE revision > ${position} AND revision <= ${latest} AND news_at >= ${Math.min(...targets.map(({ since }) => since))}
      ORDER BY revision LIMIT ${BATCH_SIZE}`);
    const reports = await selectReports(corpus, sql`cve_id IN (${changed.map(({ id }) => id)})`);
    const byCve = Map.groupBy(await pairWithDatasets(corpus, reports), ([report]) => report.cveId);
    return {
      candidates: changed.flatMap((cve) => candidatesFor(cve, byCve.get(cve.id) ?? [], targets)),
      position: changed[BATCH_SIZE - 1]?.revision ?? Math.max(latest, position),
    };
  },
};

export const watchKinds: WatchKind[] = [productWatch];
