import type { Canvas } from '#platform/pdf/canvas.ts';
import { BODY_WIDTH, ink, PAGE } from '#platform/pdf/style.ts';
import { severities } from '#shared/catalog/findings.ts';
import { stepName } from '#shared/catalog/report-words.ts';
import type { ReportFigures } from '#shared/contract/reports.ts';
import type { Writer } from './material.ts';

/** They differ in lightness too, so that a print in grey still tells them apart. */
const FILLS = { critical: '#9c1423', high: '#e2711d', medium: '#f0c84b', low: '#c3d5f3' };

const SMALL = { size: 7.5, colour: ink.muted };
const [AXIS_WIDTH, LEGEND_HEIGHT, LABELS_HEIGHT] = [34, 20, 22];
const [GRID_LINES, MOST_LABELS, WIDEST_BAR] = [4, 8, 30];

type Trend = ReportFigures['trend'];

interface Plot {
  slot: number;
  xOf(index: number): number;
  yOf(value: number): number;
}

/** A whole, round step between grid lines. */
function gridStep(highest: number): number {
  const least = Math.max(1, highest / GRID_LINES);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 3, 5].find((factor) => factor * power >= least) ?? 10);
}

function legend(canvas: Canvas, entries: [name: string, fill: string][]): void {
  let x = PAGE.left + AXIS_WIDTH;
  for (const [name, fill] of entries) {
    canvas.shapes.roundedRect(x, canvas.y + 2, 7, 7, 1.5).fill(fill);
    canvas.label(name, { x: x + 11, y: canvas.y, width: 200 }, SMALL);
    x += 26 + canvas.typeface.widthOf(name, SMALL);
  }
}

/** Draws the grid and both axes in the next `height` points, and moves past them. */
function axes({ canvas, locale, number }: Writer, { step, points }: Trend, highest: number, height: number): Plot {
  const [left, width] = [PAGE.left + AXIS_WIDTH, BODY_WIDTH - AXIS_WIDTH];
  const [top, bottom] = [canvas.y + LEGEND_HEIGHT, canvas.y + height - LABELS_HEIGHT];
  const [unit, slot] = [gridStep(highest), width / points.length];
  const xOf = (index: number): number => left + (index + 0.5) * slot;
  const yOf = (value: number): number => bottom - ((bottom - top) * value) / (unit * GRID_LINES);
  for (let value = 0; value <= unit * GRID_LINES; value += unit) {
    canvas.rule(yOf(value), left, width);
    const box = { x: PAGE.left - 16, y: yOf(value) - 5.5, width: AXIS_WIDTH + 10 };
    canvas.label(number(value), box, { ...SMALL, align: 'right' });
  }
  for (const [index, { from }] of points.entries()) {
    if (index % Math.ceil(points.length / MOST_LABELS) !== 0) continue;
    const box = { x: xOf(index) - 30, y: bottom + 4, width: 60 };
    canvas.label(stepName(from, step, locale), box, { ...SMALL, align: 'center' });
  }
  canvas.y += height;
  return { slot, xOf, yOf };
}

function bar(
  canvas: Canvas,
  { slot, xOf, yOf }: Plot,
  index: number,
  [low, high]: [number, number],
  fill: string,
): void {
  const width = Math.min(slot * 0.68, WIDEST_BAR);
  if (high > low) canvas.shapes.rect(xOf(index) - width / 2, yOf(high), width, yOf(low) - yOf(high)).fill(fill);
}

/** New findings as bars, stacked by severity. */
export function foundChart(writer: Writer, trend: Trend, height: number): void {
  const { canvas, t } = writer;
  const totals = trend.points.map(({ found }) => severities.reduce((sum, severity) => sum + found[severity], 0));
  legend(
    canvas,
    severities.map((severity) => [t(`findings.severity.${severity}`), FILLS[severity]]),
  );
  const plot = axes(writer, trend, Math.max(...totals), height);
  for (const [index, { found }] of trend.points.entries()) {
    let stacked = 0;
    for (const severity of severities) {
      bar(canvas, plot, index, [stacked, stacked + found[severity]], FILLS[severity]);
      stacked += found[severity];
    }
  }
}

/** Open findings as a line, over bars of those that were closed. */
export function openChart(writer: Writer, trend: Trend, height: number): void {
  const { canvas, say } = writer;
  const closedFill = '#8fd3b4';
  legend(canvas, [
    [say('trends.open'), ink.accent],
    [say('trends.closed'), closedFill],
  ]);
  const plot = axes(writer, trend, Math.max(...trend.points.flatMap(({ open, closed }) => [open, closed])), height);
  for (const [index, { closed }] of trend.points.entries()) bar(canvas, plot, index, [0, closed], closedFill);
  const line = trend.points.map(({ open }, index) => [plot.xOf(index), plot.yOf(open)] as const);
  for (const [index, [x, y]] of line.entries()) canvas.shapes[index === 0 ? 'moveTo' : 'lineTo'](x, y);
  canvas.shapes.lineWidth(1.5).lineJoin('round').stroke(ink.accent);
  for (const [x, y] of line) canvas.shapes.circle(x, y, 1.8).fill(ink.accent);
}
