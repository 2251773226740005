import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { MINUTE, SECOND } from '#platform/time.ts';
import { claims } from '../access/claims.ts';
import { type Organisation, organisations } from '../access/organisations.ts';
import { scopeOf } from '../access/scope.ts';
import { announceFindings } from '../delivery/announce.ts';
import { raiseFindings } from '../findings/raise.ts';
import { arrivingSince, latestRevision } from '../intel/datasets.ts';
import { scanNewRecords } from '../patrols/keyword-scan.ts';
import { runContinuousPatrols } from '../patrols/run-patrols.ts';
import { isRunning, loadTerms } from '../quota/subscription.ts';
import { watchKinds } from './load-kinds.ts';
import { watchedProducts } from './products/watched-products.ts';
import { type Profile, type Watch, type WatchKind, watches } from './watches.ts';

/** Between full batches, so that sign-ins and searches get their turn to write. */
const PAUSE_BETWEEN_BATCHES = 15;

async function loadProfile(db: Database, organisationId: number): Promise<Profile> {
  const { name, brands } = await organisations(db).findByPk(organisationId, { rejectOnEmpty: true });
  const own = await claims(db).findAll({ where: { organisationId }, order: ['id'] });
  const domains = own.filter((claim) => claim.kind === 'domain').map((claim) => claim.value);
  const products = await watchedProducts(db).findAll({ where: { organisationId }, order: ['id'] });
  return { organisationId, name, brands, domains, scope: scopeOf(own), products };
}

interface Standing {
  byKind: Map<string, Watch>;
  profile: Profile;
}

/** The watches come first: a profile that is older than they are would start them again for nothing. */
async function loadStanding(db: Database, organisationId: number): Promise<Standing> {
  const stored = await watches(db).findAll({ where: { organisationId } });
  const byKind = new Map(stored.map((watch) => [watch.kind, watch]));
  const missing = watchKinds.filter(({ name }) => !byKind.has(name));
  if (missing.length === 0) return { byKind, profile: await loadProfile(db, organisationId) };
  await watches(db).bulkCreate(
    missing.map(({ name }) => ({
      organisationId,
      kind: name,
      signature: '',
      position: 0,
      isFirstRun: true,
      version: 0,
    })),
    { ignoreDuplicates: true },
  );
  return loadStanding(db, organisationId);
}

/** Reads and commits one batch. Resolves to whether the watch has caught up. */
async function advance(context: Context, kind: WatchKind, { byKind, profile }: Standing): Promise<boolean> {
  const [{ db }, { organisationId }] = [context, profile];
  const watch = byKind.get(kind.name) as Watch;
  const signature = digest(await kind.dependsOn(profile, context));
  const start = signature === watch.signature ? watch : { position: 0, isFirstRun: true };
  const { candidates, position, save } = await kind.read(context, profile, start.position);
  const isCaughtUp = position === start.position;
  if (isCaughtUp && !start.isFirstRun && candidates.length === 0 && !save) return true;

  const isCommitted = await db.transaction(async () => {
    const { id, version } = watch;
    const [moved] = await watches(db).update(
      { signature, position, isFirstRun: start.isFirstRun && !isCaughtUp, version: version + 1 },
      { where: { organisationId, id, version } },
    );
    if (!moved) return false;
    await save?.();
    await raiseFindings(db, organisationId, candidates, start.isFirstRun);
    return true;
  });
  if (candidates.length > 0) await sleep(PAUSE_BETWEEN_BATCHES);
  return isCommitted && isCaughtUp;
}

async function watchOrganisation(
  context: Context,
  organisation: Organisation,
  signal?: AbortSignal,
): Promise<unknown[]> {
  const [{ db }, organisationId] = [context, organisation.id];
  const { features } = await loadTerms(db, organisation);
  const failures: unknown[] = [];
  const caughtUp: string[] = [];
  let standing = await loadStanding(db, organisationId);
  for (const kind of watchKinds.filter(({ feature }) => !feature || isRunning(features[feature]))) {
    try {
      while (!(await advance(context, kind, standing))) {
        signal?.throwIfAborted();
        standing = await loadStanding(db, organisationId);
      }
      caughtUp.push(kind.name);
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(error);
    }
  }
  // It is shown to the minute, and an import starts a run every few seconds.
  const isStale = (name: string): boolean => Number(standing.byKind.get(name)?.lastRunAt) < Date.now() - MINUTE;
  for (const kind of caughtUp.filter(isStale))
    await watches(db).update({ lastRunAt: new Date() }, { where: { organisationId, kind } });
  await runContinuousPatrols(context, organisation, signal).catch((error) => failures.push(error));
  return failures;
}

/**
 * Brings every organisation's watches up to date and queues their messages. One's failure does not hold up the rest.
 * Resolves to whether a notice is waiting for an import to end, which none does with `isUrgent`.
 */
export async function runWatches(context: Context, signal?: AbortSignal, { isUrgent = false } = {}): Promise<boolean> {
  const startedAt = new Date();
  const failures: unknown[] = [];
  let isHolding = false;
  await scanNewRecords(context, signal).catch((error) => failures.push(error));
  for (const organisation of await organisations(context.db).findAll({
    where: { isSuspended: false },
    order: ['id'],
  })) {
    signal?.throwIfAborted();
    try {
      failures.push(...(await watchOrganisation(context, organisation, signal)));
      const arriving = isUrgent ? [] : await arrivingSince(context.corpus, startedAt);
      if (await announceFindings(context, organisation, arriving)) isHolding = true;
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw new AggregateError(failures);
  return isHolding;
}

export const watchJob: JobKind<Context> = {
  name: 'run watches',
  every: 5 * MINUTE,
  run: (context, { signal }) => runWatches(context, signal),
};

const revisionsWatched = new WeakMap<Context, number>();

/** Follows an import while it runs, in whichever process that is. */
export const arrivalsJob: JobKind<Context> = {
  name: 'watch arrivals',
  every: 2 * SECOND,
  async run(context, { signal }) {
    const revision = await latestRevision(context.corpus);
    if (revisionsWatched.get(context) === revision) return;
    // Set first, so that a watch which keeps failing is left to the slower job.
    revisionsWatched.set(context, revision);
    if (await runWatches(context, signal)) revisionsWatched.delete(context);
  },
};
