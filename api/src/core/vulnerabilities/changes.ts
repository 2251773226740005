import type { changeKinds } from '#shared/contract/cve.ts';
import { leadingScore } from './merge.ts';
import type { Report } from './reports.ts';

export interface Change {
  at: number;
  kind: (typeof changeKinds)[number];
  from?: string;
  to?: string;
}

/** The rest are too long to quote. */
const QUOTED: Change['kind'][] = ['status', 'score', 'weaknesses', 'dueDate'];

function aspectsOf({ kind, data }: Report): Partial<Record<Change['kind'], string>> {
  if (kind === 'kev') return { ransomware: String(data.isUsedByRansomware), dueDate: data.dueDate };
  const cvss = leadingScore(data.scores);
  return {
    status: data.status,
    score: cvss && `${cvss.score.toFixed(1)} (CVSS ${cvss.version})`,
    description: data.description,
    affected: JSON.stringify(data.affected),
    weaknesses: data.weaknesses.join(', '),
    references: data.references
      .map(({ url }) => url)
      .sort()
      .join(),
  };
}

export function changesBetween(earlier: Report, later: Report): Change[] {
  const [before, after] = [aspectsOf(earlier), aspectsOf(later)];
  const at = later.revisedAt > earlier.revisedAt ? later.revisedAt : later.issuedAt || Date.now();
  return (Object.keys(after) as Change['kind'][])
    .filter((kind) => before[kind] !== after[kind])
    .map((kind) => ({ at, kind, ...(QUOTED.includes(kind) && { from: before[kind], to: after[kind] }) }));
}
