import { latestRevision, pairWithDatasets } from '#core/intel/datasets.ts';
import { datasetsHiddenFrom, OUTSIDE } from '#core/intel/restricted.ts';
import type { ThreatIndicator } from '#core/threats/indicator.ts';
import { selectReports } from '#core/threats/reports.ts';
import { threatFingerprint } from '#core/threats/store.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { threatFeeds } from '#shared/catalog/threats.ts';
import { entriesAfter, type Journal, ROWS_PER_STEP, selectEntries } from '../journal/journal.ts';
import type { Statement, Step } from '../journal/publish.ts';
import { subjectOf } from './indicator.ts';
import { threatStatement } from './threat-statement.ts';

interface Progress {
  /** The last report that was read, in the order in which they were written. */
  reportedAt: number;
  reportId: number;
  /** How many reports have had an id up to `highestId`. Fewer than that means that some were deleted. */
  highestId: number;
  reportCount: number;
  /** The corpus's revision when that was last checked. */
  checkedRevision: number;
  restricted: string;
  /** While every entry is being compared with the corpus, the last that was. */
  recheckedTo?: string;
}

const START: Progress = {
  reportedAt: 0,
  reportId: 0,
  highestId: 0,
  reportCount: 0,
  checkedRevision: 0,
  restricted: '',
};

/** Only from reports that have been counted, or the deletion of a newer one would go unnoticed. */
async function statementsOf(corpus: Database, indicators: ThreatIndicator[], highestId: number): Promise<Statement[]> {
  const wanted = new Map(indicators.map((indicator) => [subjectOf(indicator), indicator]));
  const fingerprints = [...wanted.values()].flatMap((each) =>
    threatFeeds.map((feed) => threatFingerprint({ ...each, feed })),
  );
  const threats = await corpus.select<{ id: number }>(
    sql`SELECT id FROM threats WHERE fingerprint IN (${fingerprints})`,
  );
  const found = await selectReports(corpus, sql`threat_id IN (${threats.map(({ id }) => id)})`);
  const reports = found.filter(({ id }) => id <= highestId);
  const listings = Map.groupBy(await pairWithDatasets(corpus, reports), ([{ data }]) => subjectOf(data));
  const now = Date.now();
  return [...wanted].map(([subject, indicator]) => threatStatement(indicator, listings.get(subject) ?? [], now));
}

async function readReports(corpus: Database, progress: Progress): Promise<Step | undefined> {
  const { reportedAt, reportId } = progress;
  const rows = await corpus.select<ThreatIndicator & Pick<Progress, 'reportedAt' | 'reportId'>>(sql`
    SELECT type, value, reported_at AS reportedAt, written.id AS reportId
    FROM (
      SELECT id, threat_id, reported_at FROM threat_reports
      WHERE reported_at >= ${reportedAt} AND (reported_at > ${reportedAt} OR id > ${reportId})
      ORDER BY reported_at, id LIMIT ${ROWS_PER_STEP}
    ) AS written CROSS JOIN threats ON threats.id = threat_id
    ORDER BY reported_at, written.id`);
  const last = rows.at(-1);
  if (!last) return undefined;
  const [added] = await corpus.select<{ total: number; highestId: number | null }>(
    sql`SELECT COUNT(*) AS total, MAX(id) AS highestId FROM threat_reports WHERE id > ${progress.highestId}`,
  );
  const highestId = added?.highestId ?? progress.highestId;
  const reportCount = progress.reportCount + (added?.total ?? 0);
  return {
    statements: await statementsOf(corpus, rows, highestId),
    progress: { ...progress, reportedAt: last.reportedAt, reportId: last.reportId, highestId, reportCount },
  };
}

/** Starts a recheck if reports were deleted, or a source's terms have changed. */
async function noticeLosses(corpus: Database, progress: Progress): Promise<Step | undefined> {
  const [checkedRevision, restricted] = [
    await latestRevision(corpus),
    String(await datasetsHiddenFrom(corpus, OUTSIDE)),
  ];
  if (checkedRevision === progress.checkedRevision && restricted === progress.restricted) return undefined;
  const reportCount = await corpus.selectNumber(
    sql`SELECT COUNT(*) FROM threat_reports WHERE id <= ${progress.highestId}`,
  );
  const isUnchanged = reportCount === progress.reportCount && restricted === progress.restricted;
  const recheckedTo = isUnchanged ? undefined : '';
  return { statements: [], progress: { ...progress, checkedRevision, restricted, reportCount, recheckedTo } };
}

export async function nextThreatsStep({ db, corpus }: Context, journal: Journal): Promise<Step | undefined> {
  const stored: Partial<Progress> = JSON.parse(journal.progress);
  const restricted = stored.restricted ?? String(await datasetsHiddenFrom(corpus, OUTSIDE));
  const progress = { ...START, ...stored, restricted };
  const written = await readReports(corpus, progress);
  if (written) return written;

  const lapsed = await selectEntries<ThreatIndicator>(
    db,
    journal,
    sql`lapses_at <= ${Date.now()} LIMIT ${ROWS_PER_STEP}`,
  );
  const restate = (entries: typeof lapsed): Promise<Statement[]> =>
    statementsOf(
      corpus,
      entries.map(({ content }) => content),
      progress.highestId,
    );
  if (lapsed.length > 0) return { statements: await restate(lapsed), progress };

  if (progress.recheckedTo === undefined) return noticeLosses(corpus, progress);
  const entries = await entriesAfter<ThreatIndicator>(db, journal, progress.recheckedTo);
  return {
    statements: await restate(entries),
    progress: { ...progress, recheckedTo: entries.at(-1)?.subject ?? undefined },
  };
}
