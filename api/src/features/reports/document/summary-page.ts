import { bullets, heading, paragraph } from '#platform/pdf/blocks.ts';
import { BODY_WIDTH, ink, PAGE } from '#platform/pdf/style.ts';
import { decisionsOf, durationName, periodName, summaryOf } from '#shared/catalog/report-words.ts';
import { sourceTopics, topicTones } from '#shared/catalog/reports.ts';
import type { ReportFigures } from '#shared/contract/reports.ts';
import { foundChart } from './charts.ts';
import type { Material, Writer } from './material.ts';

const NAME_HEIGHT = 30;
const TEXT = { size: 9.5 };
const [GAP, TILE_HEIGHT, LEAST_CHART, MOST_CHART] = [8, 66, 125, 200];

function banner({ canvas, say, locale, time }: Writer, { organisation, figures, createdAt }: Material): void {
  const box = { x: PAGE.left, width: BODY_WIDTH };
  const fits = (size: number): boolean =>
    canvas.linesOf(organisation.name, BODY_WIDTH, { size, bold: true }).length * size <= NAME_HEIGHT;
  const size = [22, 14, 10].find(fits) ?? 10;
  const name = { size, bold: true, colour: '#ffffff' };
  const lines = canvas.linesOf(organisation.name, BODY_WIDTH, name, 3);
  const height = 96 + lines.length * name.size * 1.45;
  canvas.shapes.rect(0, 0, PAGE.width, height).fill(ink.text);
  canvas.shapes.rect(0, height, PAGE.width, 2.5).fill('#00c6ff');
  canvas.label(say('title'), { ...box, y: 34 }, { size: 11, bold: true, colour: '#00c6ff' });
  const y = 54 + canvas.drawLines(lines, { ...box, y: 52 }, name);
  const period = periodName(figures.period, locale);
  canvas.label(period, { ...box, y }, { size: 12, colour: '#e9eef8' });
  const issued = say('issuedAt', { time: time(createdAt) });
  canvas.label(issued, { ...box, y: y + 4 }, { size: 8, colour: '#a3b0c9', align: 'right' });
  canvas.y = height + 18;
}

function tiles({ canvas, t, say, number }: Writer, { found, previous, now, resolution }: ReportFigures): void {
  const before = (value?: string): string => (value ? say('before', { value }) : '');
  const earlierMedian = previous?.resolution.count ? durationName(previous.resolution.medianHours, t) : undefined;
  const urgent = now.bySeverity.critical + now.bySeverity.high;
  const all: [title: string, value: string, detail: string, isAlarming?: boolean][] = [
    [t('reports.figures.found'), number(found.total), before(previous ? number(previous.found) : undefined)],
    [t('reports.figures.median'), durationName(resolution.medianHours, t), before(earlierMedian)],
    [say('openAtIssue'), number(now.open), say('urgent', { urgent })],
    [t('reports.figures.overdue'), number(now.overdue), say('atIssue'), now.overdue > 0],
  ];
  const width = (BODY_WIDTH - GAP * (all.length - 1)) / all.length;
  for (const [index, [title, value, detail, isAlarming]] of all.entries()) {
    const [x, { y }] = [PAGE.left + index * (width + GAP), canvas];
    const box = { x: x + 9, width: width - 14 };
    canvas.shapes.roundedRect(x, y, width, TILE_HEIGHT, 5).fill(ink.wash);
    canvas.label(title, { ...box, y: y + 7 }, { size: 8, colour: ink.muted });
    canvas.label(value, { ...box, y: y + 18 }, { size: 20, bold: true, colour: isAlarming ? ink.critical : ink.text });
    canvas.label(detail, { ...box, y: y + 48 }, { size: 7.5, colour: ink.muted });
  }
  canvas.y += TILE_HEIGHT;
}

function topics({ canvas, t }: Writer, { coverage }: ReportFigures): void {
  const [columns, rowHeight] = [3, 29];
  const width = BODY_WIDTH / columns;
  for (const [index, topic] of sourceTopics.entries()) {
    const state = coverage.topics[topic];
    const [x, y] = [PAGE.left + (index % columns) * width, canvas.y + Math.floor(index / columns) * rowHeight];
    const colour = ink[topicTones[state]];
    canvas.shapes.rect(x, y + 2, 2, rowHeight - 7).fill(colour);
    canvas.label(t(`reports.topics.${topic}`), { x: x + 8, y, width: width - 12 }, { size: 8.5 });
    canvas.label(t(`reports.topicStates.${state}`), { x: x + 8, y: y + 12, width }, { size: 8, bold: true, colour });
  }
  canvas.y += (sourceTopics.length / columns) * rowHeight;
}

/**
 * One page for a director. Its sentences hold counts and no names, so they are bounded and always fit.
 * Returns whether there was room for the chart of new findings too.
 */
export function writeSummaryPage(writer: Writer, material: Material): boolean {
  const { canvas, t, locale } = writer;
  const { figures } = material;
  banner(writer, material);
  const warnings = [figures.hasSamples && t('reports.samples'), figures.isUnfinished && t('reports.unfinished')];
  if (warnings.some(Boolean))
    paragraph(canvas, warnings.filter(Boolean).join(' '), { size: 8.5, bold: true, colour: ink.high });
  tiles(writer, figures);

  heading(canvas, t('reports.inBrief'), 2, 0);
  bullets(canvas, summaryOf(figures, t, locale), TEXT);
  canvas.y -= GAP;
  heading(canvas, t('reports.toDecide'), 2, 0);
  const decisions = decisionsOf(figures, t);
  bullets(canvas, decisions.length > 0 ? decisions : [t('reports.nothingToDecide')], TEXT);
  canvas.y -= GAP;
  heading(canvas, t('reports.watched'), 2, 0);
  topics(writer, figures);

  if (figures.found.total === 0 || canvas.room < LEAST_CHART + 40) return false;
  heading(canvas, t(`reports.foundBy.${figures.trend.step}`), 2, 0);
  foundChart(writer, figures.trend, Math.min(canvas.room, MOST_CHART));
  return true;
}
