import { setTimeout as sleep } from 'node:timers/promises';
import { Op } from 'sequelize';
import { organisations } from '#core/access/organisations.ts';
import { assets } from '#core/attack-surface/assets.ts';
import { queueScan, type ScanRow, scans, UNFINISHED } from '#core/attack-surface/scans.ts';
import { obstacleTo } from '#core/attack-surface/standing.ts';
import type { Context } from '#platform/context.ts';
import { nextTimeAt } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { fromNow, MINUTE, SECOND } from '#platform/time.ts';
import { runScan } from './run-scan.ts';

const SCANS_AT_ONCE = 3;
const SILENCE_OF_A_DEAD_SCAN = 3 * MINUTE;
const LOOK_AGAIN_AFTER = 2 * SECOND;
const monitored = { organisationId: ANY_ORGANISATION, isStopped: false, isSample: false };

/** A day that cannot be scanned is skipped. Of several workers, the one that moves the time on queues the scan. */
async function queueDue(context: Context): Promise<void> {
  const { db } = context;
  const isDue = { ...monitored, nextScanAt: { [Op.lte]: new Date() } };
  for (const asset of await assets(db).findAll({ where: isDue })) {
    const organisation = await organisations(db).findByPk(asset.organisationId);
    const nextScanAt = organisation && nextTimeAt({ at: asset.scanAt }, organisation.timeZone);
    if (!nextScanAt) continue;
    const obstacle = await obstacleTo(context, asset);
    await db.transaction(async () => {
      const [moved] = await assets(db).update({ nextScanAt }, { where: { ...isDue, id: asset.id } });
      if (moved && !obstacle) await queueScan(db, asset);
    });
  }
}

/** The oldest scan that waits, or whose worker has died. An organisation with none running goes first. */
export async function takeNext(db: Database): Promise<ScanRow | undefined> {
  const abandoned = { status: 'running', activeAt: { [Op.lt]: fromNow(-SILENCE_OF_A_DEAD_SCAN) } };
  const where = { organisationId: ANY_ORGANISATION, [Op.or]: [{ status: 'queued' }, abandoned] };
  for (;;) {
    const running = await scans(db).findAll({
      where: { organisationId: ANY_ORGANISATION, status: 'running' },
      attributes: ['organisationId'],
    });
    const idle = { ...ANY_ORGANISATION, [Op.notIn]: running.map(({ organisationId }) => organisationId) };
    const scan =
      (await scans(db).findOne({ where: { ...where, organisationId: idle }, order: ['id'] })) ??
      (await scans(db).findOne({ where, order: ['id'] }));
    if (!scan) return undefined;
    const { id, attempt } = scan;
    const taken = { status: 'running' as const, attempt: attempt + 1, activeAt: new Date() };
    const [isTaken] = await scans(db).update(taken, { where: { ...where, id, attempt } });
    if (isTaken) return scan.set(taken);
  }
}

/** Goes on looking while a scan runs, so that a long one does not keep the others waiting. */
async function runScans(context: Context, signal: AbortSignal): Promise<void> {
  const running = new Set<Promise<unknown>>();
  try {
    for (;;) {
      signal.throwIfAborted();
      await queueDue(context);
      const scan = running.size < SCANS_AT_ONCE ? await takeNext(context.db) : undefined;
      if (scan) {
        const run: Promise<unknown> = runScan(context, scan, signal)
          .catch((error) => context.log.error({ error, scan: scan.id }, "a scan's end was not recorded"))
          .finally(() => running.delete(run));
        running.add(run);
      } else if (running.size === 0) return;
      else await Promise.race([...running, sleep(LOOK_AGAIN_AFTER, undefined, { ref: false })]);
    }
  } finally {
    await Promise.all(running);
  }
}

export const scanJob: JobKind<Context> = {
  name: 'scan assets',
  every: MINUTE,
  run: (context, { signal }) => runScans(context, signal),
};

/** Scans every monitored asset, and waits for those that a server's worker takes too. */
export async function scanAllNow(context: Context, signal: AbortSignal): Promise<void> {
  const { db } = context;
  for (const asset of await assets(db).findAll({ where: monitored }))
    if (!(await obstacleTo(context, asset))) await queueScan(db, asset);
  for (;;) {
    await runScans(context, signal);
    if ((await scans(db).count({ where: { organisationId: ANY_ORGANISATION, status: UNFINISHED } })) === 0) return;
    await sleep(LOOK_AGAIN_AFTER, undefined, { signal });
  }
}
