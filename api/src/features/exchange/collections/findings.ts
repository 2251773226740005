import { organisations } from '#core/access/organisations.ts';
import { loadScope } from '#core/access/scope.ts';
import { changesAfter } from '#core/findings/changes.ts';
import { type Finding, findings, visibleTo } from '#core/findings/findings.ts';
import { withFreeSources } from '#core/findings/present.ts';
import { datasetsHiddenFrom, OUTSIDE } from '#core/intel/restricted.ts';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { sql } from '#platform/db/sql.ts';
import { type ReportFields, reportFields } from '../formats/stix-report.ts';
import { entriesAfter, type Journal, ROWS_PER_STEP } from '../journal/journal.ts';
import type { Statement, Step } from '../journal/publish.ts';

/** A finding names people, so the journal keeps no copy of it: only enough to tell when it has changed. */
export interface FindingMark {
  id: number;
  state?: string;
  /** Only of the organisation's own entry, whose id is 0. */
  name?: string;
}

interface Progress {
  revision: number;
  /** What decides, besides a finding itself, whether and how it is passed on. */
  terms: string;
  /** While every entry is being compared with the inbox, the last that was. */
  recheckedTo?: string;
}

async function fieldsById(
  context: Context,
  organisationId: number,
  rows: Finding[],
): Promise<Map<number, ReportFields>> {
  const free = await withFreeSources(context, organisationId, rows);
  return new Map(free.map((finding) => [finding.id, reportFields(finding, context.settings.publicUrl)]));
}

async function visibleAmong({ db }: Context, organisationId: number, id: number[]): Promise<Finding[]> {
  return findings(db).findAll({ where: { ...(await visibleTo(db, organisationId)), id } });
}

/** Of these findings, those that may be passed on at this moment. */
export async function loadReportFields(
  context: Context,
  organisationId: number,
  ids: number[],
): Promise<Map<number, ReportFields>> {
  return fieldsById(context, organisationId, await visibleAmong(context, organisationId, ids));
}

async function statementsOf(
  context: Context,
  organisationId: number,
  ids: number[],
  visible: Finding[],
): Promise<Statement[]> {
  const free = await fieldsById(context, organisationId, visible);
  const visibleIds = new Set(visible.map(({ id }) => id));
  return ids.map((id): Statement<FindingMark> => {
    const [subject, fields] = [String(id), free.get(id)];
    if (fields) return { subject, standing: 'active', content: { id, state: digest(fields) } };
    return { subject, standing: visibleIds.has(id) ? 'restricted' : 'gone', content: { id } };
  });
}

export async function nextFindingsStep(context: Context, journal: Journal): Promise<Step | undefined> {
  const { db, corpus, settings } = context;
  const organisationId = journal.organisationId ?? 0;
  const claimIds = (await loadScope(db, organisationId)).sites.map(({ claimId }) => claimId);
  const { name } = await organisations(db).findByPk(organisationId, { rejectOnEmpty: true });
  const terms = digest(name, claimIds, await datasetsHiddenFrom(corpus, OUTSIDE), settings.publicUrl);
  const progress: Progress = JSON.parse(journal.progress);
  if (progress.terms !== terms) {
    // Its subject sorts before where a recheck starts.
    const identity: Statement = { subject: '', standing: 'identity', content: { id: 0, name } };
    return { statements: [identity], progress: { revision: 0, terms } };
  }
  const visible = await visibleTo(db, organisationId);

  const changed = await changesAfter(db, visible, progress.revision, ROWS_PER_STEP);
  if (changed.length > 0) {
    const statements = await statementsOf(
      context,
      organisationId,
      changed.map(({ id }) => id),
      changed,
    );
    return { statements, progress: { ...progress, revision: changed.at(-1)?.revision } };
  }

  if (progress.recheckedTo === undefined) {
    // Each visible finding now has an entry, so any more are of findings that were deleted or hidden.
    const entryCount = await db.selectNumber(
      sql`SELECT COUNT(*) FROM exchange_entries WHERE journal_id = ${journal.id} AND subject > ''`,
    );
    if (entryCount <= (await findings(db).count({ where: visible }))) return undefined;
  }
  const entries = await entriesAfter<FindingMark>(db, journal, progress.recheckedTo ?? '');
  const ids = entries.map(({ content }) => content.id);
  return {
    statements: await statementsOf(context, organisationId, ids, await visibleAmong(context, organisationId, ids)),
    progress: { ...progress, recheckedTo: entries.at(-1)?.subject ?? undefined },
  };
}
