import type { z } from 'zod';
import type { Organisation } from '#core/access/organisations.ts';
import { loadHoldings } from '#core/attack-surface/assess.ts';
import { type Asset, assetHosts, declaredSoftware, type HostRow, partOf } from '#core/attack-surface/assets.ts';
import { loadGrade } from '#core/attack-surface/grade.ts';
import { assetProblems } from '#core/attack-surface/problems.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { claimOf, SUBSCRIPTION } from '#core/attack-surface/standing.ts';
import { isRunning, loadTerms } from '#core/quota/subscription.ts';
import type { Context } from '#platform/context.ts';
import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { DAY } from '#platform/time.ts';
import type { addAsset, getAsset, Host, ListedHost, RelatedHost } from '#shared/contract/attack-surface.ts';
import { isUnder } from '#shared/indicators/domain.ts';

const SCANS_IN_A_TREND = 30;

const daysUntil = (end: Date, zone: string): number =>
  Math.max(0, (Date.parse(dayOf(end, zone)) - Date.parse(dayOf(new Date(), zone))) / DAY);

export async function presentAsset(
  db: Database,
  organisation: Organisation,
  asset: Asset,
): Promise<z.input<typeof addAsset.output>> {
  const { id, domain, scanAt, isStopped, isSample, nextScanAt, scannedAt = null } = asset;
  const term = (await loadTerms(db, organisation)).features[SUBSCRIPTION];
  const { expiresAt } = term;
  const daysLeft = expiresAt && daysUntil(expiresAt, organisation.timeZone);
  const settings = { id, domain, scanAt, isStopped, isSample, expiresAt, daysLeft };
  if (!(await claimOf(db, asset)))
    return {
      ...settings,
      state: 'unverified',
      nextScanAt: null,
      scannedAt: null,
      hostCount: 0,
      grade: null,
      latestScan: null,
    };
  const where = partOf(asset);
  const running = term.state === 'expires-today' ? term.state : 'active';
  return {
    ...settings,
    state: !isRunning(term) ? 'expired' : isStopped ? 'stopped' : running,
    nextScanAt: isRunning(term) && !isStopped && !isSample ? nextScanAt : null,
    scannedAt,
    hostCount: await assetHosts(db).count({ where }),
    grade: scannedAt && (await loadGrade(db, asset)),
    latestScan: await scans(db).findOne({ where, order: [['id', 'DESC']] }),
  };
}

const relatedTo = ({ name: of, alias, addresses }: Host): RelatedHost[] => [
  ...(alias ? [{ name: alias, by: 'CNAME' as const, of }] : []),
  ...addresses.flatMap(({ reverseNames }) => reverseNames.map((name) => ({ name, by: 'PTR' as const, of }))),
];

export async function presentDetail({ db, corpus }: Context, asset: Asset): Promise<z.input<typeof getAsset.output>> {
  const hosts = (await loadHoldings(db, asset)).rows.map(({ seen }) => seen);
  const where = { ...partOf(asset), status: 'done' };
  const done = await scans(db).findAll({ where, order: [['id', 'DESC']], limit: SCANS_IN_A_TREND });
  const named = [...(asset.zone?.servers ?? []), ...hosts.flatMap(relatedTo)];
  const byName = Map.groupBy(named, ({ name }) => name);
  return {
    trend: done.flatMap(({ id, score, finishedAt: at }) => (at && score !== null ? { id, score, at } : [])).reverse(),
    gaps: done[0]?.gaps ?? [],
    mail: asset.zone?.mail ?? null,
    wildcards: asset.zone?.wildcards ?? [],
    related: [...byName].flatMap(([name, [first]]) => (first && !isUnder(name, asset.domain) ? first : [])),
    hasCves: (await corpus.selectNumber(sql`SELECT MAX(id) FROM cves`)) > 0,
    outsideCount: hosts.filter(({ addresses }) => addresses.some(({ reach }) => reach === 'outside')).length,
  };
}

export async function presentHosts(db: Database, asset: Asset, rows: HostRow[]): Promise<ListedHost[]> {
  const where = partOf(asset);
  const declared = await declaredSoftware(db).findAll({ where, order: ['id'] });
  const counts = await assetProblems(db).count({ where, attributes: ['host'], group: ['host'] });
  return rows.map(({ id, seen }) => ({
    ...{ ...seen, id },
    declared: declared.filter(({ hostId }) => hostId === id),
    problemCount: counts.find(({ host }) => host === seen.name)?.count ?? 0,
  }));
}
