import { Op } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { attackSurfaceFindingKinds, type ProblemKind } from '#shared/catalog/attack-surface.ts';
import { type Severity, severities } from '#shared/catalog/findings.ts';
import type { Grade } from '#shared/contract/attack-surface.ts';
import { findings, rankOf } from '../findings/findings.ts';
import { type Asset, partOf } from './assets.ts';
import { assetProblems } from './problems.ts';

const POINTS: Record<Severity, number> = { critical: 40, high: 20, medium: 8, low: 2 };
const LETTERS = [
  ['A', 90],
  ['B', 80],
  ['C', 65],
  ['D', 50],
] as const;

interface Tally {
  kind: ProblemKind;
  severity: Severity;
  isPossible: boolean;
  count: number;
}

const pointsOf = ({ severity, isPossible }: Tally): number =>
  POINTS[(isPossible && severities[rankOf({ severity }) + 1]) || severity];

export const letterOf = (score: number): Grade['letter'] => LETTERS.find(([, lowest]) => score >= lowest)?.[0] ?? 'F';

/** Each kind costs the points of its worst problem, and one for each other up to half as much again. */
export function gradeOf(tallies: Tally[]): Grade {
  const reasons = [...Map.groupBy(tallies, ({ kind }) => kind)]
    .map(([kind, same]) => {
      const count = same.reduce((sum, tally) => sum + tally.count, 0);
      const base = Math.max(...same.map(pointsOf));
      const worst = same.reduce((a, b) => (rankOf(b) < rankOf(a) ? b : a)).severity;
      return { kind, count, worst, points: base + Math.min(count - 1, base / 2) };
    })
    .sort((a, b) => b.points - a.points || a.kind.localeCompare(b.kind));
  const score = Math.max(0, 100 - reasons.reduce((sum, { points }) => sum + points, 0));
  return { score, reasons, letter: letterOf(score) };
}

/** A false positive costs nothing. An accepted risk is still there for an outsider to see. */
export async function loadGrade(db: Database, asset: Asset): Promise<Grade> {
  const dismissed = await findings(db).findAll({
    where: { organisationId: asset.organisationId, kind: [...attackSurfaceFindingKinds], status: 'false-positive' },
    attributes: ['fingerprint'],
  });
  const group = ['kind', 'severity', 'isPossible'];
  const tallies = await assetProblems(db).count({
    where: { ...partOf(asset), fingerprint: { [Op.notIn]: dismissed.map(({ fingerprint }) => fingerprint) } },
    attributes: [['is_possible', 'isPossible'], 'kind', 'severity'],
    group,
  });
  return gradeOf(tallies as unknown as Tally[]);
}
