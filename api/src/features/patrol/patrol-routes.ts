import { isDeepStrictEqual } from 'node:util';
import type { Member } from '#core/access/member.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { creditOf } from '#core/intel/datasets.ts';
import { audienceOf, datasetsHiddenFrom } from '#core/intel/restricted.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { newestFirst, wholeList } from '#core/paging.ts';
import { type Patrol, patrols } from '#core/patrols/patrols.ts';
import { signatureOf } from '#core/patrols/rule.ts';
import { lookFor } from '#core/patrols/run-patrol.ts';
import { patrolResults, patrolRuns } from '#core/patrols/runs.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { translator } from '#platform/i18n.ts';
import { HOUR } from '#platform/time.ts';
import { type PatrolSegment, patrolSegments } from '#shared/catalog/patrols.ts';
import {
  addPatrol,
  findPatrol,
  getPatrol,
  listPatrols,
  listResults,
  listRuns,
  previewPatrol,
  removePatrol,
  runPatrolNow,
  switchPatrol,
  updatePatrol,
} from '#shared/contract/patrols.ts';
import { countIfOutward } from './outward.ts';
import { presentPatrol, presentPatrols, presentRuns, resultsShownTo } from './present.ts';
import { readSubject } from './subject.ts';

const MAX_PATROLS = 200;
const RESULTS_IN_A_PREVIEW = 10;
const previews = rateLimit('patrol.previews', 120, HOUR);

function findOwn(
  db: Database,
  { organisationId }: Member,
  { id, scheduler }: { id: number; scheduler?: PatrolSegment },
): Promise<Patrol> {
  const where = { organisationId, id, ...(scheduler && { kind: patrolSegments[scheduler] }) };
  return patrols(db).findOne({ where, rejectOnEmpty: notFound() });
}

/** A run that began before the change is dropped. */
async function change(patrol: Patrol, fields: Partial<Patrol>): Promise<void> {
  await patrol.increment('version');
  await patrol.update(fields);
}

export const patrolRoutes: Route[] = [
  route(listPatrols, async ({ context, input, member }) => {
    const [{ db }, { organisationId, organisation }] = [context, member];
    const rows = await patrols(db).findAll({
      where: { organisationId, kind: patrolSegments[input.scheduler] },
      order: [['id', 'DESC']],
    });
    const items = await presentPatrols(context, member, rows);
    return {
      ...wholeList(items),
      allowance: await allowanceOf(db, organisation, 'patrolTargets'),
    };
  }),

  ...[getPatrol, findPatrol].map((endpoint) =>
    route(endpoint, async ({ context, input, member }) =>
      presentPatrol(context, member, await findOwn(context.db, member, input)),
    ),
  ),

  route(addPatrol, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const [{ db }, { name, schedule, isImportant }, organisationId] = [context, input, organisation.id];
      await requireFeature(db, organisation, 'cyber-patrol');
      const { fields, rule } = await readSubject(context, organisationId, input);
      if ((await patrols(db).count({ where: { organisationId } })) >= MAX_PATROLS)
        throw refuse(403, 'limit_patrolTargets');
      await countIfOutward(context, member, rule?.detection);
      const patrol = await patrols(db).create({
        ...{ ...fields, organisationId, name, schedule, isImportant },
        ...{ signature: '', scheduledFrom: new Date(), requestedAt: new Date() },
      });
      await recordActivity(db, member, 'patrolSaved', { name });
      return presentPatrol(context, member, patrol);
    }),
  ),

  route(updatePatrol, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const [{ db }, { name, schedule, isImportant }] = [context, input];
      const patrol = await findOwn(db, member, input);
      const { fields, rule } = await readSubject(context, organisation.id, input);
      const isNewRule = signatureOf(fields, rule) !== patrol.signature;
      if (isNewRule) await countIfOutward(context, member, rule?.detection);
      await change(patrol, {
        ...{ ...fields, name, schedule, isImportant },
        ...(!isDeepStrictEqual(schedule, patrol.schedule) && { scheduledFrom: new Date() }),
        ...(isNewRule && { requestedAt: new Date() }),
      });
      await recordActivity(db, member, 'patrolSaved', { name });
      return presentPatrol(context, member, patrol);
    }),
  ),

  route(switchPatrol, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const { db } = context;
      const [patrol, { isStopped }] = [await findOwn(db, member, input), input];
      if (!isStopped) await requireFeature(db, organisation, 'cyber-patrol');
      if (patrol.isStopped !== isStopped) {
        // One with a schedule is due by itself if it missed a run.
        await change(patrol, {
          isStopped,
          ...(!isStopped && patrol.schedule.every === 'continuous' && { requestedAt: new Date() }),
        });
        await recordActivity(db, member, isStopped ? 'patrolStopped' : 'patrolContinued', { name: patrol.name });
      }
      return presentPatrol(context, member, patrol);
    }),
  ),

  route(runPatrolNow, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const { db } = context;
      const patrol = await findOwn(db, member, input);
      await requireFeature(db, organisation, 'cyber-patrol');
      const { state, isQueued, detection } = await presentPatrol(context, member, patrol);
      if (state !== 'running') throw refuse(409, 'patrol_stopped');
      if (isQueued) throw refuse(409, 'in_queue');
      await countIfOutward(context, member, detection);
      await patrol.update({ requestedAt: new Date() });
      await recordActivity(db, member, 'patrolStarted', { name: patrol.name });
      return presentPatrol(context, member, patrol);
    }),
  ),

  route(removePatrol, ({ context: { db }, input, member }) =>
    db.transaction(async () => {
      const patrol = await findOwn(db, member, input);
      await patrol.destroy();
      await recordActivity(db, member, 'patrolRemoved', { name: patrol.name });
      return DONE;
    }),
  ),

  route(previewPatrol, async ({ context, input, member, locale }) => {
    const { organisationId } = member;
    await requireFeature(context.db, member.organisation, 'cyber-patrol');
    const { fields, rule } = await readSubject(context, organisationId, input);
    await previews.spend(context, String(organisationId));
    await countIfOutward(context, member, rule?.detection);
    const draft = { ...fields, name: translator(locale)('patrol.preview'), isImportant: false };
    const look = await oneAtATime(context, ['patrol preview', organisationId], () =>
      lookFor({ context, organisationId }, draft, rule),
    );
    const hidden = await datasetsHiddenFrom(context.corpus, audienceOf(member));
    const shown = look.found.filter(({ dataset }) => !hidden.includes(dataset.id));
    const items = shown
      .slice(-RESULTS_IN_A_PREVIEW)
      .reverse()
      .map((found) => ({ ...found, source: creditOf(found.dataset) }));
    return { items, total: shown.length, isCut: look.isCut ?? false, problems: look.problems ?? [] };
  }),

  route(listRuns, async ({ context, input, member }) => {
    const { id: patrolId, organisationId } = await findOwn(context.db, member, input);
    const page = await newestFirst(patrolRuns(context.db), { organisationId, patrolId }, input);
    return { ...page, items: await presentRuns(context, member, page.items) };
  }),

  route(listResults, async ({ context, input, member }) => {
    const { id: patrolId } = await findOwn(context.db, member, input);
    const where = { ...(await resultsShownTo(context, member)), patrolId, ...(input.runId && { runId: input.runId }) };
    const page = await newestFirst(patrolResults(context.db), where, input);
    return {
      ...page,
      items: page.items.map(({ id, findingId, happenedAt, shown }) => ({ ...shown, id, findingId, happenedAt })),
    };
  }),
];
