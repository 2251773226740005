import type { WhereOptions } from 'sequelize';
import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { visibleTo } from '#core/findings/findings.ts';
import { audienceOf, rowsShownTo } from '#core/intel/restricted.ts';
import type { Patrol } from '#core/patrols/patrols.ts';
import { loadRules } from '#core/patrols/rule.ts';
import { patrolResults, patrolRuns, type Run } from '#core/patrols/runs.ts';
import { nextRunOf } from '#core/patrols/schedule.ts';
import { isRunning, loadTerms } from '#core/quota/subscription.ts';
import type { Context } from '#platform/context.ts';
import type { getPatrol } from '#shared/contract/patrols.ts';

export type PresentedPatrol = z.input<typeof getPatrol.output>;

export async function resultsShownTo({ db, corpus }: Context, member: Member): Promise<WhereOptions> {
  return { ...(await visibleTo(db, member.organisationId)), ...(await rowsShownTo(corpus, audienceOf(member))) };
}

/** A run's stored count is of all that it found, so a key has it counted again. */
export async function presentRuns(context: Context, member: Member, runs: Run[]): Promise<Run[]> {
  if (!audienceOf(member).isPassedOn || runs.length === 0) return runs;
  const where = { ...(await resultsShownTo(context, member)), runId: runs.map(({ id }) => id) };
  const counts = await patrolResults(context.db).count({ where, group: ['runId'] });
  return runs.map((run) => run.set({ resultCount: counts.find(({ runId }) => runId === run.id)?.count ?? 0 }));
}

export async function presentPatrols(context: Context, member: Member, rows: Patrol[]): Promise<PresentedPatrol[]> {
  const [{ db }, { organisation, organisationId }] = [context, member];
  const rules = await loadRules(db, organisationId, rows);
  const isSubscribed = isRunning((await loadTerms(db, organisation)).features['cyber-patrol']);
  const visible = await resultsShownTo(context, member);
  const presented: PresentedPatrol[] = [];
  for (const patrol of rows) {
    const { targets = [], detection = null } = rules.get(patrol.id) ?? {};
    const state = patrol.isStopped
      ? 'stopped'
      : !isSubscribed
        ? 'expired'
        : detection?.isStopped
          ? 'detection-stopped'
          : 'running';
    const latest = await patrolRuns(db).findAll({
      where: { organisationId, patrolId: patrol.id },
      order: [['id', 'DESC']],
      limit: 1,
    });
    const [lastRun = null] = await presentRuns(context, member, latest);
    // A site's results are its state, which each run gives anew.
    const counted = detection?.type === 'website' ? { runId: lastRun?.id ?? 0 } : { patrolId: patrol.id };
    presented.push({
      ...{ ...patrol.get(), targets, detection, state, lastRun, search: patrol.search ?? null },
      isQueued: state === 'running' && Boolean(patrol.requestedAt),
      nextRunAt: state === 'running' ? nextRunOf(patrol, organisation.timeZone) : null,
      resultCount: await patrolResults(db).count({ where: { ...visible, ...counted } }),
    });
  }
  return presented;
}

export const presentPatrol = async (context: Context, member: Member, patrol: Patrol): Promise<PresentedPatrol> =>
  (await presentPatrols(context, member, [patrol]))[0] as PresentedPatrol;
