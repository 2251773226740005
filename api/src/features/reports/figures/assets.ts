import { Op } from 'sequelize';
import { type Asset, assets, partOf } from '#core/attack-surface/assets.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { claimUnder, verifiedDomains } from '#core/attack-surface/standing.ts';
import type { Database } from '#platform/db/database.ts';
import type { Change } from '#shared/contract/attack-surface.ts';
import type { Span } from '../periods.ts';

export interface AssetChange extends Pick<Asset, 'domain' | 'isSample'> {
  /** Of the last scan before the period, or else of the first in it. */
  scoreBefore: number | null;
  /** Of the last scan in the period. */
  scoreAfter: number | null;
  scanCount: number;
  /** Scans that failed, or could not check everything. */
  incompleteCount: number;
  problemsFound: number;
  problemsFixed: number;
  /** Hosts and ports that came or went. */
  exposures: (Change & { at: Date })[];
}

const EXPOSURES: Change['type'][] = ['host-added', 'host-removed', 'port-opened', 'port-closed'];

async function changeOf(db: Database, asset: Asset, { start, end }: Span): Promise<AssetChange> {
  const earlier = await scans(db).findOne({
    where: { ...partOf(asset), status: 'done', finishedAt: { [Op.lt]: start } },
    order: [['id', 'DESC']],
  });
  const ended = await scans(db)
    .unscoped()
    .findAll({
      where: { ...partOf(asset), status: ['done', 'failed'], finishedAt: { [Op.between]: [start, end] } },
      order: ['id'],
    });
  const done = ended.filter(({ status }) => status === 'done');
  const changes = done.flatMap(({ changes: own, finishedAt }) =>
    (own ?? []).map((change) => ({ ...change, at: finishedAt ?? end })),
  );
  return {
    domain: asset.domain,
    isSample: asset.isSample,
    scoreBefore: (earlier ?? done[0])?.score ?? null,
    scoreAfter: done.at(-1)?.score ?? null,
    scanCount: ended.length,
    incompleteCount: ended.filter(({ status, gaps }) => status === 'failed' || gaps.length > 0).length,
    problemsFound: changes.filter(({ type }) => type === 'problem-found').length,
    problemsFixed: changes.filter(({ type }) => type === 'problem-fixed').length,
    exposures: changes.filter(({ type }) => EXPOSURES.includes(type)),
  };
}

/** An asset is hidden while its domain is not verified, as on its own page. */
export async function assetChanges(db: Database, organisationId: number, span: Span): Promise<AssetChange[]> {
  const verified = await verifiedDomains(db, organisationId);
  const changes: AssetChange[] = [];
  for (const asset of await assets(db).findAll({ where: { organisationId }, order: ['domain'] })) {
    if (!claimUnder(verified, asset)) continue;
    const change = await changeOf(db, asset, span);
    if (asset.createdAt <= span.end || change.scanCount > 0) changes.push(change);
  }
  return changes;
}

/** Negative when the grade fell. */
export const scoreChange = ({ scoreBefore, scoreAfter }: AssetChange): number =>
  scoreBefore === null || scoreAfter === null ? 0 : scoreAfter - scoreBefore;
