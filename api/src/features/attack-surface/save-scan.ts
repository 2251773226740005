import { Op } from 'sequelize';
import { assess, type Holdings, type Outcome } from '#core/attack-surface/assess.ts';
import { type Asset, assetHosts, assets, type Inventory, partOf } from '#core/attack-surface/assets.ts';
import { loadGrade } from '#core/attack-surface/grade.ts';
import { type ScanRow, scans } from '#core/attack-surface/scans.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { DAY, fromNow } from '#platform/time.ts';
import { type Host, isRemovable, type Scan } from '#shared/contract/attack-surface.ts';
import { changesIn } from './changes.ts';
import { ScanStopped } from './scan-stopped.ts';

const MAX_CHANGES = 2000;
const HISTORY = 366 * DAY;

/** The scan as its worker may write it: not cancelled, and not taken by another. */
export const stillOwn = ({
  organisationId,
  id,
  attempt,
}: ScanRow): Pick<ScanRow, 'organisationId' | 'id' | 'attempt' | 'status'> => ({
  ...{ organisationId, id, attempt },
  status: 'running',
});

/** A host that the team described stays when it has no DNS record. So does one added during the scan. */
function keptByTheTeam(seen: Host[], { rows, declared }: Holdings): Host[] {
  const names = new Set(seen.map(({ name }) => name));
  return rows
    .filter(({ id, seen: { sources } }) => sources.includes('added') || declared.some(({ hostId }) => hostId === id))
    .filter(({ name }) => !names.has(name))
    .map(({ seen: { name, sources, checkedAt } }) => ({ name, sources, checkedAt, addresses: [], services: [] }));
}

/** Leaves out a host that the team removed during the scan. */
const stillWanted = (seen: Host[], { rows }: Holdings): Host[] =>
  seen.filter((host) => !isRemovable(host) || rows.some(({ name }) => name === host.name));

async function saveHosts(db: Database, asset: Asset, hosts: Host[], { rows }: Holdings): Promise<void> {
  const unsaved = new Map(hosts.map((host) => [host.name, host]));
  for (const row of rows) {
    const seen = unsaved.get(row.name);
    await (seen ? row.update({ seen }) : row.destroy());
    unsaved.delete(row.name);
  }
  await assetHosts(db).bulkCreate([...unsaved].map(([name, seen]) => ({ ...partOf(asset), name, seen })));
}

/** The inventory, its problems, their findings and the scan's end commit together, or not at all. */
export function saveScan(
  context: Context,
  asset: Asset,
  scan: ScanRow,
  { zone, hosts, gaps }: Inventory & Pick<Scan, 'gaps'>,
  finishedAt = new Date(),
): Promise<void> {
  const { db } = context;
  const { id, organisationId } = asset;

  async function save(outcome: Outcome, holdings: Holdings): Promise<void> {
    const changes = outcome.before.zone && changesIn(outcome);
    const { score } = await loadGrade(db, asset);
    const [isOwn] = await scans(db).update(
      {
        ...{ gaps, score, finishedAt },
        status: 'done',
        progress: null,
        changes: changes?.slice(0, MAX_CHANGES) ?? null,
        changeCount: changes?.length ?? null,
      },
      { where: stillOwn(scan) },
    );
    if (!isOwn) throw new ScanStopped();
    await saveHosts(db, asset, outcome.after.hosts, holdings);
    await assets(db).update({ zone, scannedAt: finishedAt }, { where: { organisationId, id } });
    await scans(db).destroy({ where: { ...partOf(asset), finishedAt: { [Op.lt]: fromNow(-HISTORY) } } });
  }

  return assess(context, asset, {
    inventoryFrom: (_, holdings) => ({
      zone,
      hosts: [...stillWanted(hosts, holdings), ...keptByTheTeam(hosts, holdings)],
    }),
    save,
  });
}
