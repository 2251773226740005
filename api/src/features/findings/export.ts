import type { PresentedFinding } from '#core/findings/present.ts';
import { leftOutRows } from '#core/paging.ts';
import { labelIfSample } from '#core/sample-label.ts';
import { translator } from '#platform/i18n.ts';
import { reasonsOf } from '#shared/catalog/finding-words.ts';
import type { Locale } from '#shared/catalog/locales.ts';

const COLUMNS = [
  'id',
  'severity',
  'kind',
  'subject',
  'site',
  'group',
  'status',
  'assignee',
  'dueOn',
  'reasons',
  'sources',
  'happenedAt',
  'createdAt',
] as const;

export function findingRows(findings: PresentedFinding[], leftOut: number, locale: Locale): string[][] {
  const t = translator(locale);
  const cellsOf = (finding: PresentedFinding): Record<(typeof COLUMNS)[number], string> => ({
    id: String(finding.id),
    severity: t(`findings.severity.${finding.severity}`),
    kind: labelIfSample(t(`findings.kind.${finding.kind}`), finding, t),
    subject: finding.subject,
    site: finding.evidence.site ?? finding.evidence.domains?.join(', ') ?? '',
    group: finding.evidence.group ?? '',
    status: t(`findings.status.${finding.status}`),
    assignee: finding.assignee?.name ?? '',
    dueOn: finding.dueOn ?? '',
    reasons: reasonsOf(finding, t).join(' '),
    sources: finding.sources.map(({ name, url }) => (url ? `${name} (${url})` : name)).join(', '),
    happenedAt: finding.happenedAt.toISOString(),
    createdAt: finding.createdAt.toISOString(),
  });
  const header = COLUMNS.map((column) => t(`findings.fields.${column}`));
  const note = leftOutRows(leftOut, t);
  return [header, ...findings.map(cellsOf).map((cells) => COLUMNS.map((column) => cells[column])), ...note];
}
