// What lists filter and sort by. All of it is derived from the reports and the EPSS scores, inside `writeCorpus`.
import type { Database } from '#platform/db/database.ts';
import { type SqlValue, sql } from '#platform/db/sql.ts';
import { TextIndex } from '#platform/db/text-index.ts';
import { takeRevisions } from '../intel/corpus-write.ts';
import { cveName } from './cve-id.ts';
import { type MergedCve, mergeReports } from './merge.ts';
import { identityOf } from './product-names.ts';
import { type Report, selectReports } from './reports.ts';

/** EPSS is published to five places, and stored as a whole number. */
export const EPSS_SCALE = 100_000;
export const EXPLOITATION = { none: 0, known: 1, ransomware: 2 };
/** From this EPSS score on, a CVE is likely to be exploited. */
export const LIKELY_EPSS = 0.1;

const COLUMNS = 'id revision published_at news_at is_rejected score severity exploitation epss priority'.split(' ');

export const cveText = (corpus: Database): TextIndex => new TextIndex(corpus, 'cve_text');

/**
 * What to fix first: what ransomware uses, the rest of KEV, and what is likely to be exploited, each by EPSS.
 * The others go by CVSS, since a low EPSS says little and a new CVE has none.
 */
export async function prioritise(corpus: Database, ids: number[]): Promise<void> {
  await corpus.execute(sql`
    UPDATE cves SET epss = COALESCE(
      (SELECT e.score FROM epss_scores e WHERE e.cve_id = cves.id ORDER BY e.scored_at DESC, e.dataset_id LIMIT 1), -1)
    WHERE id IN (${ids})`);
  await corpus.execute(sql`
    UPDATE cves SET priority = CASE
      WHEN exploitation > 0 OR epss >= ${LIKELY_EPSS * EPSS_SCALE} THEN (exploitation + 1) * 1000000000 + (epss + 1) * 1000 + score + 1
      ELSE (score + 1) * 1000000 + epss + 1 END
    WHERE id IN (${ids})`);
}

function rowOf({ publishedAt, exploited, isRejected, cvss }: MergedCve, reports: Report[]): SqlValue[] {
  const date = publishedAt ?? exploited?.addedAt ?? Math.min(...reports.map((report) => report.arrivedAt));
  const exploitation = exploited ? (exploited.isUsedByRansomware ? 'ransomware' : 'known') : 'none';
  const score = cvss ? Math.round(cvss.score * 10) : -1;
  const newsAt = Math.max(date, exploited?.addedAt ?? 0);
  return [date, newsAt, Number(isRejected), score, cvss?.severity ?? '', EXPLOITATION[exploitation], -1, 0];
}

/** Only products that are vulnerable have a row, so a platform and a rejected CVE are found by no name. */
function productRowsOf(id: number, { affected, isRejected }: MergedCve): SqlValue[][] {
  if (isRejected) return [];
  const byName = Map.groupBy(affected, identityOf);
  return [...byName].flatMap(([name, entries]) => {
    const analysed = entries.filter((entry) => entry.isAnalysed);
    const deciding = (analysed.length > 0 ? analysed : entries).filter(({ ranges }) => ranges.length > 0);
    const stored = JSON.stringify(deciding.map(({ runsOn, ...entry }) => entry));
    return deciding.length > 0 ? [[id, ...name.split(' '), stored]] : [];
  });
}

function textOf(id: number, { title, description, weaknesses, affected, exploited }: MergedCve): string {
  const names = affected.flatMap(({ vendor, product, ranges }) => (ranges.length > 0 ? `${vendor} ${product}` : []));
  return [cveName(id), title, description, exploited?.title, ...weaknesses, ...new Set(names)].join('\n');
}

/** Describes these CVEs anew from the reports that they now have. One with none is gone. */
export async function summarise(corpus: Database, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await corpus.execute(sql`DELETE FROM cves WHERE id IN (${ids})`);
  await corpus.execute(sql`DELETE FROM cve_products WHERE cve_id IN (${ids})`);
  await cveText(corpus).remove(ids);

  const byCve = Map.groupBy(await selectReports(corpus, sql`cve_id IN (${ids})`), (report) => report.cveId);
  const cves = [...byCve].map(([id, reports]) => ({ id, reports, merged: mergeReports(reports) }));
  const revision = await takeRevisions(corpus, cves.length);
  const rows = cves.map(({ id, reports, merged }, index) => [id, revision + index, ...rowOf(merged, reports)]);
  await corpus.insertNew('cves', COLUMNS, rows);
  const products = cves.flatMap(({ id, merged }) => productRowsOf(id, merged));
  await corpus.insertNew('cve_products', ['cve_id', 'vendor', 'product', 'affected'], products);
  await cveText(corpus).add(cves.map(({ id, merged }) => ({ id, text: textOf(id, merged) })));
  await prioritise(corpus, ids);
}
