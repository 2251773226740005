import { firstOfEach } from '#platform/one-of-each.ts';
import type { Affected, Cvss, Reference } from '#shared/contract/cve.ts';
import type { Cve } from '../intel/kinds/cve.ts';
import type { ExploitedVulnerability } from '../intel/kinds/kev.ts';
import { identityOf } from './product-names.ts';
import type { Report } from './reports.ts';

export interface MergedCve extends Omit<Cve, 'cve' | 'issuedAt'> {
  modifiedAt: number | undefined;
  cvss: Cvss | undefined;
  exploited: ExploitedVulnerability | undefined;
}

/** CVSS 2 only if there is no other; then the primary assessment; then the newest version; then the highest. */
function byStanding(a: Cvss, b: Cvss): number {
  return (
    Number(a.version === '2.0') - Number(b.version === '2.0') ||
    Number(b.isPrimary) - Number(a.isPrimary) ||
    Number(b.version) - Number(a.version) ||
    b.score - a.score
  );
}

export const leadingScore = (scores: Cvss[]): Cvss | undefined => scores.toSorted(byStanding)[0];

export function mergeReferences(references: Reference[]): Reference[] {
  return [...Map.groupBy(references, ({ url }) => url)].map(([url, same]) => ({
    url,
    tags: [...new Set(same.flatMap(({ tags }) => tags))],
  }));
}

/** KEV names a product and no versions, which adds something only if no record names it. */
function affectedIn({ vendor = '', product = '' }: ExploitedVulnerability, known: Affected[]): Affected[] {
  const isKnown = known.map(identityOf).includes(identityOf({ vendor, product }));
  return (vendor || product) && !isKnown ? [{ vendor, product, isAnalysed: false, ranges: [{ text: '' }] }] : [];
}

/** The latest revision speaks first, and the others fill in what it lacks. */
export function mergeReports(reports: Report[]): MergedCve {
  const latestFirst = reports.toSorted((a, b) => b.revisedAt - a.revisedAt || b.issuedAt - a.issuedAt);
  const described = latestFirst.filter((report) => report.kind === 'cve');
  const records = described.map(({ data }) => data);
  const exploited = latestFirst.find((report) => report.kind === 'kev')?.data;
  const texts = [...records, ...(exploited ? [exploited] : [])];
  const published = records.flatMap(({ publishedAt }) => publishedAt ?? []);
  const scores = records.flatMap((record) => record.scores).sort(byStanding);
  const affected = records.flatMap((record) => record.affected);
  if (exploited) affected.push(...affectedIn(exploited, affected));
  const description = texts.find((text) => text.description)?.description;
  // A library's CVE lists hundreds of products that bundle it. The one that it is about goes first.
  const opening = description?.slice(0, 200).toLowerCase() ?? '';
  const isSubject = ({ product }: Affected): number =>
    Number(opening.includes(product.replaceAll('_', ' ').toLowerCase()));
  return {
    status: records[0]?.status,
    isRejected: records[0]?.isRejected ?? false,
    title: texts.find(({ title }) => title)?.title,
    description,
    translations: Object.assign({}, ...records.toReversed().map((record) => record.translations)),
    publishedAt: published.length > 0 ? Math.min(...published) : undefined,
    modifiedAt: described[0]?.revisedAt || undefined,
    cvss: scores[0],
    scores: firstOfEach(scores, ({ version, score, vector }) => `${version} ${score} ${vector}`),
    affected: firstOfEach(affected, (entry) => JSON.stringify(entry)).sort(
      (a, b) => Number(b.isAnalysed) - Number(a.isAnalysed) || isSubject(b) - isSubject(a),
    ),
    weaknesses: [...new Set(texts.flatMap(({ weaknesses = [] }) => weaknesses))],
    references: mergeReferences(records.flatMap((record) => record.references)),
    exploited,
  };
}
