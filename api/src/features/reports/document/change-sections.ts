import { letterOf } from '#core/attack-surface/grade.ts';
import { heading, paragraph } from '#platform/pdf/blocks.ts';
import { ink } from '#platform/pdf/style.ts';
import { type Cell, table } from '#platform/pdf/table.ts';
import type { DeadlineState } from '#shared/catalog/incidents.ts';
import type { RiskFactor } from '#shared/contract/suppliers.ts';
import { defang } from '#shared/indicators/defang.ts';
import { scoreChange } from '../figures/assets.ts';
import { isAtRisk } from '../figures/suppliers.ts';
import { labelled, mutedCell, note, noteIfCut, numberColumn, severityCell, withoutIdentities } from './cells.ts';
import type { Material, Writer } from './material.ts';

const MOST_ROWS = 40;
const ONE_LINE = 30;

const DEADLINE_COLOURS: Record<DeadlineState, string> = {
  running: ink.medium,
  overdue: ink.critical,
  met: ink.good,
  late: ink.high,
  waived: ink.muted,
};

export function writeIncidents(writer: Writer, { incidents, figures }: Material): void {
  const { canvas, t, say, time } = writer;
  heading(canvas, say('incidents.title'), 2, incidents.length > 0 ? 120 : ONE_LINE);
  if (figures.incidents.total === 0) paragraph(canvas, t('reports.summary.noIncident'));
  for (const [index, incident] of incidents.entries()) {
    if (index === figures.incidents.total) paragraph(canvas, say('incidents.others'));
    heading(canvas, labelled(writer, withoutIdentities(incident.title), incident), 3);
    const [severity, status] = [t(`findings.severity.${incident.severity}`), t(`incidents.status.${incident.status}`)];
    note(writer, say('incidents.line', { severity, status, time: time(incident.knownAt) }));
    table(
      canvas,
      Object.entries({ notice: 3, due: 2.3, sent: 2.3, state: 1.7 }).map(([name, share]) => ({
        header: say(`incidents.${name}`),
        share,
      })),
      incident.deadlines.map(({ duty, dueAt, sentAt, state }) => [
        t(`incidents.duties.${duty}.title`),
        time(dueAt),
        sentAt ? time(sentAt) : '–',
        { text: t(`incidents.states.${state}`), bold: true, colour: DEADLINE_COLOURS[state] },
      ]),
    );
  }
  if (incidents.some(({ deadlines }) => deadlines.length > 0)) note(writer, say('incidents.notAdvice'));
}

export function writeSuppliers(writer: Writer, { suppliers, figures }: Material): void {
  const { canvas, t, say } = writer;
  const notable = suppliers.filter(
    (each) => isAtRisk(each) || each.after?.level !== (each.isAdded ? undefined : each.before?.level),
  );
  const levelOf = (factor?: RiskFactor): Cell =>
    factor ? severityCell(writer, factor.level) : mutedCell(say('suppliers.noSign'));
  heading(canvas, t('supplyChain.title'), 2, notable.length > 0 ? 100 : ONE_LINE);
  if (suppliers.length === 0) {
    paragraph(canvas, say('suppliers.none'));
    return;
  }
  paragraph(canvas, say('suppliers.counts', figures.suppliers));
  table(
    canvas,
    [
      { header: t('supplyChain.fields.supplier'), share: 3 },
      { header: t('supplyChain.fields.criticality'), share: 1.3 },
      { header: say('atStart'), share: 1.4 },
      { header: say('atEnd'), share: 1.4 },
      { header: say('suppliers.reason'), share: 3 },
    ],
    notable
      .slice(0, MOST_ROWS)
      .map(({ name, criticality, isAdded, before, after, isSample }) => [
        labelled(writer, name, { isSample }),
        t(`findings.severity.${criticality}`),
        isAdded ? mutedCell(say('suppliers.added')) : levelOf(before),
        levelOf(after),
        after ? t(`supplyChain.factors.${after.code}`, { count: after.count }) : '–',
      ]),
  );
  noteIfCut(writer, MOST_ROWS, notable.length);
}

export function writeAssets(writer: Writer, { assets }: Material): void {
  const { canvas, t, say, number, date } = writer;
  const gradeOf = (score: number | null): string => (score === null ? '–' : `${letterOf(score)} (${score})`);
  heading(canvas, t('attackSurface.title'), 2, assets.length > 0 ? undefined : ONE_LINE);
  if (assets.length === 0) {
    paragraph(canvas, say('assets.none'));
    return;
  }
  table(
    canvas,
    [
      { header: say('assets.domain'), share: 3.2 },
      { header: say('atStart'), share: 1.1 },
      { header: say('atEnd'), share: 1.4 },
      ...['found', 'fixed', 'scans', 'incomplete'].map((name) => numberColumn(say(`assets.${name}`), 1.55)),
    ],
    assets.map((asset) => [
      labelled(writer, asset.domain, asset),
      gradeOf(asset.scoreBefore),
      asset.scoreAfter === null
        ? { text: say('assets.unscanned'), colour: ink.critical }
        : { text: gradeOf(asset.scoreAfter), bold: true, colour: scoreChange(asset) < 0 ? ink.critical : ink.text },
      ...[asset.problemsFound, asset.problemsFixed, asset.scanCount, asset.incompleteCount].map(number),
    ]),
  );
  note(writer, say('assets.grades'));

  const exposures = assets
    .flatMap(({ exposures: own, isSample }) => own.map((change) => ({ ...change, isSample })))
    .sort((a, b) => Number(b.at) - Number(a.at));
  if (exposures.length === 0) return;
  heading(canvas, say('assets.exposures'), 3);
  table(
    canvas,
    [
      { header: t('findings.fields.happenedAt'), share: 1 },
      { header: say('assets.change'), share: 1.3 },
      { header: say('assets.where'), share: 4 },
    ],
    exposures
      .slice(0, MOST_ROWS)
      .map((change) => [
        date(change.at),
        t(`attackSurface.changes.types.${change.type}`),
        labelled(writer, [change.subject, defang(change.to ?? change.from ?? '')].filter(Boolean).join(' · '), change),
      ]),
  );
  noteIfCut(writer, MOST_ROWS, exposures.length);
}
