import { normaliseClaim } from '#core/access/claims.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { assets, partOf } from '#core/attack-surface/assets.ts';
import { cancelScans, queueScan, scans } from '#core/attack-surface/scans.ts';
import { areScansOn, claimUnder, obstacleTo, SUBSCRIPTION, verifiedDomains } from '#core/attack-surface/standing.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { isWithheld } from '#core/lookups/services.ts';
import { newestFirst } from '#core/paging.ts';
import { allowanceOf, requireRoom } from '#core/quota/limits.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { nextTimeAt } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { HOUR } from '#platform/time.ts';
import * as contract from '#shared/contract/attack-surface.ts';
import { inventoryRoutes } from './inventory-routes.ts';
import { createHost, findAsset, findOverlapping, findVerifiedAsset } from './own-asset.ts';
import { presentAsset } from './present.ts';
import { samples } from './samples.ts';
import { scanAllNow, scanJob } from './scan-job.ts';

const MAX_ASSETS = 200;
const scansByHand = rateLimit('attack-surface.scans-by-hand', 120, HOUR);

async function readNewDomain(db: Database, organisationId: number, text: string): Promise<string> {
  const domain = normaliseClaim('domain', text, 'domain');
  if (!claimUnder(await verifiedDomains(db, organisationId), { domain, isSample: false }))
    throw invalidField('domain', 'validation.asset.notVerified', { domain });
  if (isWithheld(domain)) throw invalidField('domain', 'validation.asset.internal');
  const other = await findOverlapping(db, organisationId, domain);
  if (other?.domain === domain) throw invalidField('domain', 'validation.alreadyAdded');
  if (other) throw invalidField('domain', 'validation.asset.overlaps', { domain: other.domain });
  if ((await assets(db).count({ where: { organisationId } })) >= MAX_ASSETS)
    throw invalidField('domain', 'validation.tooMany', { maximum: MAX_ASSETS });
  return domain;
}

export const attackSurfaceFeature: Feature = {
  jobs: [scanJob],
  patrolNow: scanAllNow,
  samples,
  routes: [
    ...inventoryRoutes,

    route(contract.listAssets, async ({ context, member: { organisation, organisationId } }) => {
      const { db } = context;
      const own = await assets(db).findAll({ where: { organisationId }, order: ['id'] });
      const verified = await verifiedDomains(db, organisationId);
      return {
        items: await Promise.all(own.map((asset) => presentAsset(db, organisation, asset))),
        total: own.length,
        nextCursor: null,
        allowance: await allowanceOf(db, organisation, 'assets'),
        isSwitchedOn: await areScansOn(context),
        verifiedDomains: verified.filter(({ method }) => method !== 'sample').map(({ value }) => value),
      };
    }),

    route(contract.addAsset, async ({ context, input, member }) => {
      const { db } = context;
      const { organisation, organisationId } = member;
      await requireFeature(db, organisation, SUBSCRIPTION);
      await scansByHand.spend(context, String(organisationId));
      const asset = await withOrganisationLocked(db, organisationId, async ({ timeZone }) => {
        const domain = await readNewDomain(db, organisationId, input.domain);
        await requireRoom(db, organisationId, 'assets', 1);
        const nextScanAt = nextTimeAt({ at: input.scanAt }, timeZone);
        const added = await assets(db).create({ organisationId, domain, scanAt: input.scanAt, nextScanAt });
        await createHost(db, added, domain, 'domain');
        await recordActivity(db, member, 'assetAdded', { domain });
        return added;
      });
      if (!(await obstacleTo(context, asset)) && (await queueScan(db, asset)))
        await context.queue.enqueue(scanJob, undefined);
      return presentAsset(db, organisation, asset);
    }),

    route(contract.updateAsset, async ({ context: { db }, input, member }) => {
      const asset = await findAsset(db, member, input.id);
      const { domain } = asset;
      const { scanAt = asset.scanAt, isStopped = asset.isStopped } = input;
      const [isMoved, isSwitched] = [scanAt !== asset.scanAt, isStopped !== asset.isStopped];
      if (isSwitched && !isStopped) await requireFeature(db, member.organisation, SUBSCRIPTION);
      if (isMoved || isSwitched)
        await db.transaction(async () => {
          await asset.update({
            scanAt,
            isStopped,
            nextScanAt: nextTimeAt({ at: scanAt }, member.organisation.timeZone),
          });
          if (isMoved) await recordActivity(db, member, 'assetRescheduled', { domain, time: scanAt });
          if (isSwitched) await recordActivity(db, member, isStopped ? 'assetStopped' : 'assetContinued', { domain });
          if (isSwitched && isStopped) await cancelScans(db, asset);
        });
      return presentAsset(db, member.organisation, asset);
    }),

    route(contract.removeAsset, async ({ context: { db }, input, member }) => {
      const asset = await findAsset(db, member, input.id);
      await asset.destroy();
      await recordActivity(db, member, 'assetRemoved', { domain: asset.domain });
      return DONE;
    }),

    route(contract.startScan, async ({ context, input, member }) => {
      const { db } = context;
      const asset = await findAsset(db, member, input.id);
      const obstacle = await obstacleTo(context, asset);
      if (obstacle) throw refuse(403, obstacle);
      await scansByHand.spend(context, String(member.organisationId));
      const scan = await queueScan(db, asset);
      if (!scan) throw refuse(409, 'in_queue');
      await recordActivity(db, member, 'assetScanStarted', { domain: asset.domain });
      await context.queue.enqueue(scanJob, undefined);
      return scan;
    }),

    route(contract.cancelScan, async ({ context: { db }, input, member }) => {
      const asset = await findAsset(db, member, input.id);
      if (!(await cancelScans(db, asset))) throw refuse(409, 'scan_over');
      await recordActivity(db, member, 'assetScanCancelled', { domain: asset.domain });
      return DONE;
    }),

    route(contract.listScans, async ({ context: { db }, input, member }) =>
      newestFirst(scans(db), { ...partOf(await findVerifiedAsset(db, member, input.id)) }, input),
    ),
  ],
};
