import { Op, type WhereOptions } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import { type FindingKind, type FindingStatus, type Severity, severities } from '#shared/catalog/findings.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { Evidence, Reason } from '#shared/contract/findings.ts';
import { loadScope } from '../access/scope.ts';

export interface FindingFields {
  id: number;
  organisationId: number;
  fingerprint: string;
  kind: FindingKind;
  severity: Severity;
  status: FindingStatus;
  subject: string;
  reasons: Reason[];
  evidence: Evidence;
  /** The verified claim that lets the organisation see this. Null for public information. */
  claimId: number | null;
  isHistorical: boolean;
  isSample: boolean;
  /** How the team is still to be told, if it has not been. */
  pendingNotice: 'new' | 'summary' | null;
  happenedAt: Date;
  createdAt: Date;
}
export type Finding = Row<FindingFields>;

export const findings = organisationTable<Finding>('findings', {
  id: column.id(),
  fingerprint: column.text(),
  kind: column.text(),
  severity: column.text(),
  status: column.text(),
  subject: column.text(),
  reasons: column.json(),
  evidence: column.json(),
  claimId: column.number(),
  isHistorical: column.flag(),
  isSample: column.flag(),
  pendingNotice: column.text(),
  happenedAt: column.time(),
  createdAt: column.createdAt(),
});

/** What one source says of a finding. */
export type Description = Pick<FindingFields, 'severity' | 'subject' | 'reasons' | 'evidence' | 'claimId'>;

export const rankOf = ({ severity }: Pick<Description, 'severity'>): number => severities.indexOf(severity);

export function worstOf(descriptions: Description[]): Description {
  const { severity, subject, reasons, evidence, claimId } = descriptions.reduce((a, b) =>
    rankOf(b) < rankOf(a) ? b : a,
  );
  return { severity, subject, reasons, evidence, claimId };
}

export interface SightingFields {
  id: number;
  organisationId: number;
  findingId: number;
  datasetId: number;
  source: SourceCredit;
  variant: string;
  /** Kept so that the finding can be described anew when another source is removed. */
  description: Description;
  seenAt: Date;
}

/** Each source in which a finding was seen. */
export const sightings = organisationTable<Row<SightingFields>>('sightings', {
  id: column.id(),
  findingId: column.number(),
  datasetId: column.number(),
  source: column.json(),
  variant: column.text(),
  description: column.json(),
  seenAt: column.time(),
});

export type FindingCondition = WhereOptions<FindingFields> & { organisationId: number };

/** Every read starts from this. A finding is hidden while the claim that it rests on is not verified. */
export async function visibleTo(db: Database, organisationId: number): Promise<FindingCondition> {
  const verifiedClaimIds = (await loadScope(db, organisationId)).sites.map((entry) => entry.claimId);
  return { organisationId, [Op.or]: [{ claimId: null }, { claimId: verifiedClaimIds }] };
}

/** By severity, then newest first. */
export async function mostSevere(db: Database, where: FindingCondition, limit: number): Promise<Finding[]> {
  const found: Finding[] = [];
  for (const severity of severities) {
    if (found.length === limit) break;
    found.push(
      ...(await findings(db).findAll({
        where: { ...where, severity },
        order: [['id', 'DESC']],
        limit: limit - found.length,
      })),
    );
  }
  return found;
}
