import type { LinkedFinding } from './linked-findings.ts';

export interface Affected {
  /** A lower bound: findings show only what has surfaced. */
  people: number;
  staff: number;
  customers: number;
  dataClasses: string[];
}

/** A supplier's breach or a lookalike domain says nothing of whose data the organisation has lost. */
export function affectedBy(findings: LinkedFinding[]): Affected {
  const credentials = findings.filter(({ kind }) => kind === 'leaked-credential');
  const breaches = findings.filter(({ kind }) => kind === 'known-breach');
  const countLogins = (among: LinkedFinding[]): number =>
    new Set(among.map(({ subject }) => subject.toLowerCase())).size;
  const having = (wanted: string): LinkedFinding[] =>
    credentials.filter(({ reasons }) => reasons.some(({ code }) => code === wanted));
  return {
    // The same people may be in every one of them, so they are not added up.
    people: Math.max(countLogins(credentials), ...breaches.map(({ evidence }) => evidence.accounts ?? 0)),
    staff: countLogins(having('staff-address')),
    customers: countLogins(having('customer-address')),
    dataClasses: [...new Set([...credentials, ...breaches].flatMap(({ evidence }) => evidence.dataClasses ?? []))],
  };
}
