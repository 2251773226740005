import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { Change, Scan } from '#shared/contract/attack-surface.ts';
import { type Asset, assets, partOf } from './assets.ts';

export type ScanRow = Row<
  Omit<Scan, 'createdAt' | 'finishedAt'> & {
    organisationId: number;
    assetId: number;
    /** Raised by each worker that takes it, so that only the last can write. */
    attempt: number;
    changes: Change[] | null;
    activeAt: Date;
    finishedAt: Date | null;
    createdAt: Date;
  }
>;

/** `changes` can be large, so it is read only when it is asked for. */
export const scans = organisationTable<ScanRow>(
  'asset_scans',
  {
    id: column.id(),
    assetId: column.number(),
    status: column.text(),
    attempt: column.number(),
    progress: column.json(),
    failure: column.text(),
    gaps: column.json(),
    score: column.number(),
    changeCount: column.number(),
    changes: column.json(),
    activeAt: column.time(),
    finishedAt: column.time(),
    createdAt: column.createdAt(),
  },
  (model) => model.addScope('defaultScope', { attributes: { exclude: ['changes'] } }, { override: true }),
);

export const UNFINISHED: Scan['status'][] = ['queued', 'running'];

/** Undefined when the asset already has one that is unfinished. */
export function queueScan(db: Database, asset: Asset): Promise<ScanRow | undefined> {
  return db.transaction(async () => {
    const { id, organisationId } = asset;
    const isThere = await assets(db).findOne({ where: { organisationId, id }, attributes: ['id'], lock: true });
    if (!isThere || (await scans(db).count({ where: { ...partOf(asset), status: UNFINISHED } })) > 0) return undefined;
    const scan = await scans(db).create({
      ...partOf(asset),
      status: 'queued',
      attempt: 0,
      gaps: [],
      activeAt: new Date(),
    });
    return scans(db).findOne({ where: { organisationId, id: scan.id }, rejectOnEmpty: true });
  });
}

/** The worker notices within a second. Resolves to whether there was a scan to cancel. */
export async function cancelScans(db: Database, asset: Asset): Promise<boolean> {
  const where = { ...partOf(asset), status: UNFINISHED };
  const [count] = await scans(db).update({ status: 'cancelled', progress: null, finishedAt: new Date() }, { where });
  return count > 0;
}
