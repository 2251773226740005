import type { Database } from '#platform/db/database.ts';
import { ALWAYS, allOf, type Sql, sql } from '#platform/db/sql.ts';
import { type SearchModule, searchModules } from '#shared/catalog/modules.ts';
import type { Reason } from '#shared/contract/findings.ts';
import type { SavedSearch } from '#shared/contract/patrols.ts';
import { type Dataset, latestRevision } from '../intel/datasets.ts';
import { excerptOf } from '../search/excerpt.ts';
import { typeIn } from '../search/query-forms.ts';
import { conditionOf } from '../search/record-filter.ts';
import { claimModules, filterOf, highlightsOf } from '../search/record-module.ts';
import { bodyOf, findingOf, type Patrolled } from '../watches/record-finding.ts';
import { type Found, type Look, type LookRequest, weighed } from './look.ts';
import { foundAmong, newestRevisions, RECORDS_A_LOOK } from './look-at-records.ts';

export interface Scheduler {
  slug: keyof typeof claimModules;
  search: SavedSearch;
  name: string;
  isImportant: boolean;
}

/** The very condition that the search module would use. It refuses a query of the wrong form. */
export function readSearch(
  corpus: Database,
  { slug, search }: Pick<Scheduler, 'slug' | 'search'>,
): { where: Sql; highlights: string[] } {
  const module = claimModules[slug];
  const typed = { ...search, ...typeIn(searchModules.find((each) => each.slug === slug) as SearchModule, search) };
  const filter = search.query ? filterOf(module, typed) : module.only;
  return {
    where: allOf([filter ? conditionOf(corpus, filter) : ALWAYS, sql`kind IN (${module.kinds})`]),
    highlights: search.query ? highlightsOf(typed) : [],
  };
}

/** A government, leak or ransomware scheduler. */
export async function lookAtClaims({ context: { corpus }, since }: LookRequest, scheduler: Scheduler): Promise<Look> {
  const { where, highlights } = readSearch(corpus, scheduler);
  function find(record: Patrolled, dataset: Dataset): Found {
    const finding = findingOf(record, 'leak-claim');
    const reasons: Reason[] = [{ code: 'scheduler-match', value: scheduler.name }];
    const judged =
      record.kind === 'victim' && record.data.isMasked
        ? { severity: 'low' as const, reasons: [...reasons, { code: 'masked-name' as const }] }
        : weighed('medium', reasons, [scheduler]);
    const excerpt = excerptOf([bodyOf(record)], highlights);
    return { ...finding, ...judged, evidence: { ...finding.evidence, excerpt, highlights }, variants: [''], dataset };
  }

  const ceiling = await latestRevision(corpus);
  if (!since) {
    const { revisions, isCut } = await newestRevisions(corpus, where);
    return { found: await foundAmong(corpus, revisions, find), isCut, position: ceiling };
  }
  if (since.position >= ceiling) return { found: [] };
  const rows = await corpus.select<{ revision: number }>(sql`
    SELECT revision FROM records WHERE revision > ${since.position} AND revision <= ${ceiling} AND ${where}
    ORDER BY revision LIMIT ${RECORDS_A_LOOK}`);
  const revisions = rows.map(({ revision }) => revision);
  const reached = revisions[RECORDS_A_LOOK - 1];
  return {
    found: await foundAmong(corpus, revisions, find),
    position: reached ?? ceiling,
    hasMore: reached !== undefined,
  };
}
