import type { PresentedFinding } from '#core/findings/present.ts';
import { heading, paragraph } from '#platform/pdf/blocks.ts';
import { ink } from '#platform/pdf/style.ts';
import { type Cell, table } from '#platform/pdf/table.ts';
import { headlineOf } from '#shared/catalog/finding-words.ts';
import { findingStatuses, severities } from '#shared/catalog/findings.ts';
import { formatDate } from '#shared/catalog/locales.ts';
import { durationName, periodName, sumOf } from '#shared/catalog/report-words.ts';
import type { BySeverity, Resolution } from '#shared/contract/reports.ts';
import type { Listed } from '../figures/listed.ts';
import { labelled, mutedCell, note, noteIfCut, numberColumn, severityCell, withoutIdentities } from './cells.ts';
import { foundChart, openChart } from './charts.ts';
import type { Material, Writer } from './material.ts';

const CHART_HEIGHT = 150;
const WHOSE_LOGIN = ['customer-address', 'staff-address', 'target-email', 'own-site'];

export function writeTrends(writer: Writer, { figures }: Material, hasFoundChart: boolean): void {
  const { canvas, t, say } = writer;
  const { trend, found, closed, openAtStart, openAtEnd } = figures;
  if (found.total + openAtStart + openAtEnd + sumOf(closed) === 0) return;
  heading(canvas, say('trends.title'), 2, CHART_HEIGHT + 30);
  if (found.total > 0 && !hasFoundChart) {
    heading(canvas, t(`reports.foundBy.${trend.step}`), 3, CHART_HEIGHT);
    foundChart(writer, trend, CHART_HEIGHT);
  }
  heading(canvas, say('trends.backlog'), 3, CHART_HEIGHT);
  openChart(writer, trend, CHART_HEIGHT);
  note(writer, say('trends.numbers', { openAtStart, openAtEnd, closed: sumOf(closed) }));
}

export function writeKinds(writer: Writer, { figures: { found, previous, now } }: Material): void {
  const { canvas, t, say, number, locale } = writer;
  const row = (name: string, counts: BySeverity, style: { bold?: boolean; colour?: string } = {}): Cell[] =>
    [name, ...severities.map((severity) => number(counts[severity])), number(sumOf(counts))].map((text) =>
      text === '0' ? mutedCell(text) : { text, ...style },
    );
  heading(canvas, t('reports.byKind'));
  table(
    canvas,
    [
      { header: t('findings.fields.kind'), share: 4 },
      ...severities.map((severity) => numberColumn(t(`findings.severity.${severity}`))),
      numberColumn(t('reports.total')),
    ],
    [
      ...found.byKind.map(({ kind, bySeverity }) => row(t(`findings.kind.${kind}`), bySeverity)),
      row(t('reports.allFound'), found.bySeverity, { bold: true }),
      ...(previous
        ? [
            row(say('before', { value: periodName(previous.period, locale) }), previous.bySeverity, {
              colour: ink.muted,
            }),
          ]
        : []),
      row(say('openOfAnyPeriod'), now.bySeverity, { colour: ink.muted }),
    ],
  );
  if (found.total === 0) return;
  heading(canvas, say('statusNow'), 3);
  table(
    canvas,
    findingStatuses.map((status) => ({ header: t(`findings.status.${status}`), share: 1, align: 'center' })),
    [findingStatuses.map((status) => number(found.byStatus[status]))],
  );
}

export function writeResolution(writer: Writer, { figures: { resolution, closed } }: Material): void {
  const { canvas, t, say, number } = writer;
  const cellsOf = ({ count, medianHours, longestHours }: Resolution): string[] => [
    number(count),
    durationName(medianHours, t),
    durationName(longestHours, t),
  ];
  heading(canvas, say('resolution.title'), 2, resolution.count > 0 ? 130 : 30);
  if (resolution.count === 0) paragraph(canvas, t('reports.summary.noneResolved'));
  else
    table(
      canvas,
      [
        { header: t('findings.fields.severity'), share: 2 },
        ...['count', 'median', 'longest'].map((name) => numberColumn(say(`resolution.${name}`))),
      ],
      [
        ...severities.map((severity) => [severityCell(writer, severity), ...cellsOf(resolution.bySeverity[severity])]),
        [t('common.all'), ...cellsOf(resolution)].map((text) => ({ text, bold: true })),
      ],
    );
  const [dismissed, accepted] = [closed['false-positive'], closed['accepted-risk']];
  if (dismissed + accepted > 0) note(writer, say('resolution.others', { dismissed, accepted }));
}

/** A login is never printed: the finding's number leads to it. */
function describe(writer: Writer, finding: PresentedFinding): string {
  const { t, say } = writer;
  const { kind, subject, evidence, reasons } = finding;
  const kindName = t(`findings.kind.${kind}`);
  if (kind === 'leaked-credential') {
    const whose = WHOSE_LOGIN.find((wanted) => reasons.some(({ code }) => code === wanted));
    return whose ? `${kindName}: ${say(`logins.${whose}`)}` : kindName;
  }
  return withoutIdentities(headlineOf({ kind, subject, evidence }, t));
}

function findingTable(
  writer: Writer,
  { rows, total, withheld }: Listed,
  more: Record<string, (row: PresentedFinding) => Cell>,
): void {
  const { canvas, t } = writer;
  const textOf = (row: PresentedFinding): string => labelled(writer, describe(writer, row), row);
  const cellsOf = (row: PresentedFinding): Cell[] => Object.values(more).map((cellOf) => cellOf(row));
  // Without their logins, the credentials of one leak read the same.
  const alike = Map.groupBy(rows, (row) => JSON.stringify([row.severity, textOf(row), cellsOf(row)]));
  table(
    canvas,
    [
      { header: t('findings.fields.id'), share: 1.1 },
      { header: t('findings.fields.severity'), share: 1.2 },
      { header: t('findings.fields.subject'), share: 5.6 },
      ...Object.keys(more).map((field) => ({ header: t(`findings.fields.${field}`), share: 1.7 })),
    ],
    [...alike.values()].flatMap(([first, ...others]) => {
      if (!first) return [];
      const text = textOf(first);
      const said = others.length > 0 ? writer.say('alike', { text, more: others.length }) : text;
      return [[mutedCell(String(first.id)), severityCell(writer, first.severity), said, ...cellsOf(first)]];
    }),
  );
  noteIfCut(writer, rows.length, total - withheld);
  if (withheld > 0) note(writer, writer.say('withheld', { count: withheld }));
}

export function writeOverdue(writer: Writer, { overdue }: Material): void {
  const { canvas, t, say, locale } = writer;
  heading(canvas, say('overdue.title'), 2, overdue.total > 0 ? undefined : 30);
  if (overdue.total === 0) paragraph(canvas, say('overdue.none'));
  else
    findingTable(writer, overdue, {
      dueOn: ({ dueOn }) => (dueOn ? formatDate(dueOn, locale, 'UTC') : ''),
      assignee: ({ assignee }) => assignee?.name ?? mutedCell(t('findings.nobody')),
    });
}

export function writeFoundList(writer: Writer, { found }: Material): void {
  const { canvas, t, say, date } = writer;
  if (found.total === 0) return;
  heading(canvas, say('appendix'));
  findingTable(writer, found, {
    createdAt: ({ createdAt }) => date(createdAt),
    status: ({ status }) => t(`findings.status.${status}`),
  });
  const credited = found.rows.flatMap(({ sources }) => sources);
  const credits = new Set(credited.flatMap(({ name, url }) => (url ? `${name} (${url})` : [])));
  if (credits.size > 0) note(writer, say('credits', { list: [...credits].join(', ') }));
}
