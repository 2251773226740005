import { type ModelStatic, Op, type WhereOptions } from 'sequelize';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import { type FindingKind, type FindingStatus, type Severity, severities } from '#shared/catalog/findings.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { Evidence, Reason } from '#shared/contract/findings.ts';
import { loadScope } from '../access/scope.ts';

/** `summary` is for what is not news: a watch's first run, and what happened long ago. */
export type NoticeKind = 'new' | 'summary';

/** A marked reason rests on a source that may not be passed on, though the finding has other grounds. */
export type StoredReason = Reason & { isRestricted?: boolean };

export interface FindingFields {
  id: number;
  organisationId: number;
  fingerprint: string;
  kind: FindingKind;
  severity: Severity;
  status: FindingStatus;
  subject: string;
  reasons: StoredReason[];
  evidence: Evidence;
  /** The verified claim that lets the organisation see this. Null for public information. */
  claimId: number | null;
  isHistorical: boolean;
  isSample: boolean;
  /** How the team is still to be told, if it has not been. `worse` is only for channels that it was too slight for. */
  pendingNotice: NoticeKind | 'worse' | null;
  /** The latest of the organisation's notices that had it, and as what. */
  noticeNumber: number | null;
  noticeKind: NoticeKind | null;
  /** From that notice on, the first in which it was at least this severe. */
  mediumNotice: number | null;
  highNotice: number | null;
  criticalNotice: number | null;
  /** The employee or target whose breach it is. Never a customer. */
  email: string | null;
  assigneeId: number | null;
  /** A day in the organisation's time zone. */
  dueOn: string | null;
  doneSteps: string[] | null;
  closedAt: Date | null;
  /** When a recheck found it gone. To see it after that is news. */
  fixedAt: Date | null;
  /** Its place among the organisation's changes. Each change clears it, and `changesAfter` gives it the next. */
  revision: number | null;
  /** Null until it first changes. */
  changedAt: Date | null;
  happenedAt: Date;
  createdAt: Date;
}
export type Finding = Row<FindingFields>;

/** A change to only these is news to nobody who polls. */
const BOOKKEEPING = /^(revision|pendingNotice|notice[A-Z]\w+|\w+Notice)$/;
const isShown = (field: string): boolean => !BOOKKEEPING.test(field);

/** What a write must add, to be seen by those who poll. Updates through the model add it themselves. */
export const asChanged = (): Pick<FindingFields, 'revision' | 'changedAt'> => ({
  revision: null,
  changedAt: new Date(),
});

function markChanges(model: ModelStatic<Finding>): void {
  model.addHook('beforeUpdate', (finding: Finding, options) => {
    if (!(finding.changed() || []).some(isShown)) return;
    finding.set(asChanged());
    // It may have been given a revision since this copy was read.
    finding.changed('revision', true);
    options.fields?.push('revision', 'changedAt');
  });
  model.addHook('beforeBulkUpdate', (options) => {
    const { attributes, fields } = options as unknown as { attributes: object; fields: string[] };
    if (!fields.some(isShown)) return;
    Object.assign(attributes, asChanged());
    fields.push('revision', 'changedAt');
  });
}

export const findings = organisationTable<Finding>(
  'findings',
  {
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
    noticeNumber: column.number(),
    noticeKind: column.text(),
    mediumNotice: column.number(),
    highNotice: column.number(),
    criticalNotice: column.number(),
    email: column.text(),
    assigneeId: column.number(),
    dueOn: column.text(),
    doneSteps: column.json(),
    closedAt: column.time(),
    fixedAt: column.time(),
    revision: column.number(),
    changedAt: column.time(),
    happenedAt: column.time(),
    createdAt: column.createdAt(),
  },
  markChanges,
);

/** By a channel's lowest severity, the field that says when a finding reached it. */
export const noticeFields = {
  low: 'noticeNumber',
  medium: 'mediumNotice',
  high: 'highNotice',
  critical: 'criticalNotice',
} as const satisfies Record<Severity, keyof FindingFields>;

/** What one source says of a finding. */
export type Description = Pick<FindingFields, 'severity' | 'subject' | 'reasons' | 'evidence' | 'claimId'>;

export const rankOf = ({ severity }: Pick<Description, 'severity'>): number => severities.indexOf(severity);

/** The first of the most severe. An infection still needs cleaning when another source is worse, so its reason stays. */
export function worstOf(descriptions: Description[]): Description {
  const { severity, subject, reasons, evidence, claimId } = descriptions.reduce((a, b) =>
    rankOf(b) < rankOf(a) ? b : a,
  );
  const isInfection = ({ code }: Reason): boolean => code === 'infected-device';
  const infection = reasons.some(isInfection)
    ? undefined
    : descriptions.flatMap((each) => each.reasons).find(isInfection);
  return { severity, subject, reasons: infection ? [...reasons, infection] : reasons, evidence, claimId };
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
  /** By its own marking. Its dataset's terms can restrict it too. */
  isRestricted: boolean;
  seenAt: Date;
}

/** Each source in which a finding was seen. */
export const sightings = organisationTable<Row<SightingFields, 'isRestricted'>>('sightings', {
  id: column.id(),
  findingId: column.number(),
  datasetId: column.number(),
  source: column.json(),
  variant: column.text(),
  description: column.json(),
  isRestricted: column.flag(),
  seenAt: column.time(),
});

export type FindingCondition = WhereOptions<FindingFields> & { organisationId: number };

/** A finding is hidden while the claim that it rests on is not verified. */
export async function visibilityOf(
  db: Database,
  organisationId: number,
): Promise<Record<'visible' | 'hidden', FindingCondition>> {
  const verified = (await loadScope(db, organisationId)).sites.map((entry) => entry.claimId);
  return {
    visible: { organisationId, [Op.or]: [{ claimId: null }, { claimId: verified }] },
    hidden: { organisationId, claimId: { [Op.ne]: null, [Op.notIn]: [0, ...verified] } },
  };
}

/** Every read starts from this. */
export async function visibleTo(db: Database, organisationId: number): Promise<FindingCondition> {
  return (await visibilityOf(db, organisationId)).visible;
}

/** By severity, then newest first. `after` is the last of the page before. */
export async function mostSevere(
  db: Database,
  where: FindingCondition,
  limit: number,
  after?: { rank: number; id: number },
): Promise<Finding[]> {
  const found: Finding[] = [];
  for (const [rank, severity] of severities.entries()) {
    if (found.length === limit) break;
    if (after && rank < after.rank) continue;
    found.push(
      ...(await findings(db).findAll({
        where: { ...where, severity, ...(rank === after?.rank && { id: { [Op.lt]: after.id } }) },
        order: [['id', 'DESC']],
        limit: limit - found.length,
      })),
    );
  }
  return found;
}
