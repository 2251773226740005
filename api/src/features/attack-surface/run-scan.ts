import { setTimeout as sleep } from 'node:timers/promises';
import { loadHoldings } from '#core/attack-surface/assess.ts';
import { type Asset, assets } from '#core/attack-surface/assets.ts';
import { type ScanRow, scans } from '#core/attack-surface/scans.ts';
import { obstacleTo } from '#core/attack-surface/standing.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import type { Context } from '#platform/context.ts';
import { SECOND } from '#platform/time.ts';
import { saveScan, stillOwn } from './save-scan.ts';
import { ScanStopped } from './scan-stopped.ts';
import { Survey } from './survey.ts';

const MAX_ATTEMPTS = 3;

async function requireLeave(context: Context, asset: Asset): Promise<void> {
  const obstacle = await obstacleTo(context, asset);
  if (obstacle) throw new ScanStopped(obstacle);
}

/** Reports progress until `signal`. It throws once the scan is cancelled, or no longer allowed. */
async function keepAlive(
  context: Context,
  asset: Asset,
  scan: ScanRow,
  survey: Survey,
  signal: AbortSignal,
): Promise<never> {
  for (;;) {
    await sleep(SECOND, undefined, { signal });
    const { progress } = survey;
    const [isOwn] = await scans(context.db).update({ progress, activeAt: new Date() }, { where: stillOwn(scan) });
    if (!isOwn) throw new ScanStopped();
    await requireLeave(context, asset);
  }
}

async function surveyAndSave(context: Context, asset: Asset, scan: ScanRow, signal: AbortSignal): Promise<void> {
  if (scan.attempt > MAX_ATTEMPTS) throw new ScanStopped('scan_interrupted');
  await requireLeave(context, asset);
  const known = (await loadHoldings(context.db, asset)).rows.map(({ seen }) => seen);
  const ending = new AbortController();
  const stop = AbortSignal.any([signal, ending.signal]);
  const survey = new Survey(context, asset, known, stop);
  const seen = await Promise.race([survey.run(), keepAlive(context, asset, scan, survey, stop)]).finally(() =>
    ending.abort(),
  );
  await requireLeave(context, asset);
  await saveScan(context, asset, scan, seen);
  await context.queue.enqueue(watchJob, undefined);
}

/** Runs a scan that this worker has taken. Its failure is recorded, not thrown. */
export async function runScan(context: Context, scan: ScanRow, signal: AbortSignal): Promise<void> {
  const { db, log } = context;
  const where = stillOwn(scan);
  try {
    const asset = await assets(db).findOne({ where: { organisationId: scan.organisationId, id: scan.assetId } });
    if (asset) await surveyAndSave(context, asset, scan, signal);
  } catch (error) {
    if (signal.aborted) return void (await scans(db).update({ status: 'queued', progress: null }, { where }));
    const failure = error instanceof ScanStopped ? error.failure : 'scan_broke';
    if (failure === 'scan_broke') log.error({ error, scan: scan.id }, 'scan failed');
    if (failure)
      await scans(db).update({ status: 'failed', failure, progress: null, finishedAt: new Date() }, { where });
  }
}
