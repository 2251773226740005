import type { Database } from '#platform/db/database.ts';
import { chunksOf, type Sql, sql } from '#platform/db/sql.ts';
import type { Dataset } from '../intel/datasets.ts';
import { loadDatasets, withDatasets } from '../intel/datasets.ts';
import { recordText, selectRecords } from '../intel/record-reader.ts';
import { among } from '../search/record-filter.ts';
import {
  bodyOf,
  findingOf,
  PATROLLED_KINDS,
  type Patrolled,
  type PatrolledKind,
  textOf,
} from '../watches/record-finding.ts';
import { type Found, type Look, type LookRequest, RECORDS_OF_THE_PAST } from './look.ts';
import { Matcher } from './matcher.ts';
import { describeMention } from './mention.ts';
import { namesOf, type Rule } from './rule.ts';
import { patrolHits } from './runs.ts';

export const RECORDS_A_LOOK = 500;

/** A few at a time, because a record can hold megabytes of text. */
export async function foundAmong(
  corpus: Database,
  revisions: number[],
  find: (record: Patrolled, dataset: Dataset) => Found | undefined,
): Promise<Found[]> {
  const found: Found[] = [];
  const datasets = revisions.length > 0 ? await loadDatasets(corpus, {}) : [];
  for (const some of chunksOf(revisions, 100)) {
    const records = await selectRecords<PatrolledKind>(corpus, sql`revision IN (${some}) ORDER BY happened_at, id`);
    found.push(...withDatasets(records, datasets).flatMap(([record, dataset]) => find(record, dataset) ?? []));
  }
  return found;
}

/** The revisions of the newest records that meet a condition, the oldest first. */
export async function newestRevisions(corpus: Database, where: Sql): Promise<{ revisions: number[]; isCut: boolean }> {
  const rows = await corpus.select<{ revision: number }>(
    sql`SELECT revision FROM records WHERE ${where} ORDER BY happened_at DESC, id DESC LIMIT ${RECORDS_OF_THE_PAST + 1}`,
  );
  const revisions = rows.slice(0, RECORDS_OF_THE_PAST).map(({ revision }) => revision);
  return { revisions: revisions.reverse(), isCut: rows.length > RECORDS_OF_THE_PAST };
}

function namingTargets(corpus: Database, { targets }: Rule): Sql {
  const selections = targets
    .flatMap(namesOf)
    .flatMap((name) => recordText(corpus).matching({ wanted: [name], unwanted: [] }) ?? []);
  return sql`${among(...selections)} AND kind IN (${PATROLLED_KINDS})`;
}

/** Collected intelligence: the hits that the keyword scan has left, or in a first run what the text index has. */
export async function lookAtRecords(
  { context: { db, corpus }, organisationId, since }: LookRequest,
  rule: Rule,
): Promise<Look> {
  const matcher = new Matcher([rule]);
  function find(record: Patrolled, dataset: Dataset): Found | undefined {
    const text = textOf(record);
    const match = matcher.match(text).get(rule);
    if (!match) return undefined;
    const [finding, mention] = [findingOf(record), describeMention(text, match, rule, bodyOf(record))];
    // Sources word one claim differently, and that is no news.
    const variants = finding.kind === 'mention' ? mention.variants : [''];
    return { ...finding, ...mention, variants, evidence: { ...finding.evidence, ...mention.evidence }, dataset };
  }

  if (!since) {
    const { revisions, isCut } = await newestRevisions(corpus, namingTargets(corpus, rule));
    return { found: await foundAmong(corpus, revisions, find), isCut };
  }
  const where = { organisationId, patrolId: since.patrolId };
  const hits = await patrolHits(db).findAll({ where, order: ['revision'], limit: RECORDS_A_LOOK, raw: true });
  return {
    found: await foundAmong(
      corpus,
      hits.map(({ revision }) => revision),
      find,
    ),
    hitIds: hits.map(({ id }) => id),
    hasMore: hits.length === RECORDS_A_LOOK,
  };
}
