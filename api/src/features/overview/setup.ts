import { Op } from 'sequelize';
import { claims } from '#core/access/claims.ts';
import type { Member } from '#core/access/member.ts';
import type { Organisation } from '#core/access/organisations.ts';
import { usersToNotify } from '#core/access/users.ts';
import { verifiedDomains } from '#core/attack-surface/standing.ts';
import { channels } from '#core/delivery/channels.ts';
import { findings, visibleTo } from '#core/findings/findings.ts';
import { feeds } from '#core/ingest/feeds.ts';
import { type Dataset, loadDatasets } from '#core/intel/datasets.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { isRunning, loadTerms } from '#core/quota/subscription.ts';
import { suppliers } from '#core/supply-chain/suppliers.ts';
import { route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { type SetupStep, setupSteps } from '#shared/catalog/overview.ts';
import { type Access, isAllowed } from '#shared/catalog/permissions.ts';
import { getSetupProgress, type Standing } from '#shared/contract/overview.ts';
import type { Allowance } from '#shared/contract/subscription.ts';
import { feedSources } from '#sources/registry.ts';

/** Null when the plan has no room for the step. */
type Progress = Record<SetupStep, boolean | null>;

const neededFor: Record<SetupStep, Access> = {
  domain: 'organisation.manage',
  source: 'operator',
  alerts: 'organisation.manage',
  asset: 'assets.manage',
  supplier: 'suppliers.manage',
  colleague: 'team.manage',
};

export async function standingOf({ db, outbox }: Context, organisation: Organisation): Promise<Standing> {
  const domains = await claims(db).findAll({
    where: { organisationId: organisation.id, kind: 'domain' },
    order: ['id'],
  });
  return {
    hasDomain: domains.length > 0,
    unverifiedDomains: domains.filter((claim) => claim.status !== 'verified').map((claim) => claim.value),
    isWatching: isRunning((await loadTerms(db, organisation)).features['data-breach-alert']),
    isInMaintenance: await isSwitchedOn(db, 'maintenance'),
    canSendMail: await outbox.canSend(),
  };
}

/** Without a mail server, only a webhook or a chat reaches anyone. */
async function doAlertsArrive({ db, outbox }: Context, organisationId: number): Promise<boolean> {
  const added = await channels(db).findAll({
    where: { organisationId, isEnabled: true, type: { [Op.ne]: 'member' } },
    attributes: ['type'],
  });
  if (!(await outbox.canSend())) return added.some(({ type }) => type !== 'mail');
  return added.length > 0 || (await usersToNotify(db, organisationId, 'findings')).length > 0;
}

function hasReached(wanted: number, { used, limit, isRunning }: Allowance): boolean | null {
  if (used >= wanted) return true;
  return isRunning && (limit ?? wanted) >= wanted ? false : null;
}

const hasData = (datasets: Dataset[]): boolean => datasets.some(({ isSample }) => !isSample);

/** A feed has no dataset until its first download starts. */
const isAnyFeedOn = async (db: Database): Promise<boolean> =>
  (await feeds(db).count({ where: { sourceId: feedSources.map(({ id }) => id), enabled: true } })) > 0;

/** Sample data completes no step. */
async function progressOf(context: Context, { organisation }: Member, datasets: Dataset[]): Promise<Progress> {
  const [{ db }, organisationId] = [context, organisation.id];
  return {
    domain: (await verifiedDomains(db, organisationId)).some(({ method }) => method !== 'sample'),
    source: hasData(datasets) || (await isAnyFeedOn(db)),
    alerts: await doAlertsArrive(context, organisationId),
    asset: hasReached(1, await allowanceOf(db, organisation, 'assets')),
    supplier: (await suppliers(db).count({ where: { organisationId, isSample: false } })) > 0,
    colleague: hasReached(2, await allowanceOf(db, organisation, 'members')),
  };
}

export const setupRoute = route(getSetupProgress, async ({ context, member }) => {
  const { db, corpus } = context;
  const datasets = await loadDatasets(corpus, {});
  const progress = await progressOf(context, member, datasets);
  const anyFinding = await findings(db).findOne({
    where: await visibleTo(db, member.organisationId),
    attributes: ['id'],
  });
  return {
    ...(await standingOf(context, member.organisation)),
    isNew: !anyFinding && !(progress.domain && hasData(datasets)),
    hasSamples: datasets.some(({ isSample }) => isSample),
    steps: setupSteps.flatMap((name) => {
      const isDone = progress[name];
      return isDone !== null && isAllowed(member, neededFor[name]) ? { name, isDone } : [];
    }),
  };
});
