import type { Canvas } from './canvas.ts';
import { BODY_WIDTH, ink, lineHeightOf, PAGE, type TextStyle } from './style.ts';

export type Cell = string | ({ text: string } & Omit<TextStyle, 'size'>);

export interface Column {
  header?: string;
  /** Its share of the width, against the other columns'. */
  share: number;
  align?: TextStyle['align'];
}

interface LaidCell {
  x: number;
  width: number;
  style: TextStyle;
  lines: string[];
}

const PADDING = { x: 6, y: 4 };
/** A taller row is split between pages instead of leaving a gap. */
const KEPT_WHOLE = 200;

const depthOf = (row: LaidCell[]): number => Math.max(...row.map(({ lines }) => lines.length));

/** Cells wrap, and the header is repeated on each page. */
export function table(canvas: Canvas, columns: Column[], rows: Cell[][], size = 8.5): void {
  if (rows.length === 0) return;
  const lineHeight = lineHeightOf({ size });
  const unit = BODY_WIDTH / columns.reduce((sum, { share }) => sum + share, 0);
  const heightOf = (row: LaidCell[]): number => depthOf(row) * lineHeight + 2 * PADDING.y;

  const lay = (cells: Cell[]): LaidCell[] => {
    let edge: number = PAGE.left;
    return columns.map(({ share, align }, index) => {
      const cell = cells[index] ?? '';
      const { text, ...own } = typeof cell === 'string' ? { text: cell } : cell;
      const [x, width, style] = [edge + PADDING.x, share * unit - 2 * PADDING.x, { size, align, ...own }];
      edge += share * unit;
      return { x, width, style, lines: canvas.linesOf(text, width, style) };
    });
  };
  const draw = (row: LaidCell[]): void => {
    for (const { lines, x, width, style } of row) canvas.drawLines(lines, { x, y: canvas.y + PADDING.y, width }, style);
    canvas.y += heightOf(row);
    canvas.rule();
  };

  const head = columns.some(({ header }) => header)
    ? lay(columns.map(({ header = '' }) => ({ text: header, bold: true, colour: ink.muted })))
    : undefined;
  const drawHead = (): void => {
    if (!head) return;
    canvas.shapes.rect(PAGE.left, canvas.y, BODY_WIDTH, heightOf(head)).fill(ink.wash);
    draw(head);
  };

  for (const [index, cells] of rows.entries()) {
    let row = lay(cells);
    const needed = Math.min(heightOf(row), KEPT_WHOLE);
    canvas.need(needed + (index === 0 && head ? heightOf(head) : 0));
    if (index === 0 || canvas.y === PAGE.top) drawHead();
    while (heightOf(row) > canvas.room) {
      const fitting = Math.floor((canvas.room - 2 * PADDING.y) / lineHeight);
      draw(row.map((cell) => ({ ...cell, lines: cell.lines.slice(0, fitting) })));
      row = row.map((cell) => ({ ...cell, lines: cell.lines.slice(fitting) }));
      canvas.newPage();
      drawHead();
    }
    draw(row);
  }
  canvas.y += 10;
}

/** Rows of a label and its value. */
export function facts(canvas: Canvas, rows: [label: string, value: Cell][]): void {
  const cells = rows.map(([text, value]) => [{ text, colour: ink.muted }, value]);
  table(canvas, [{ share: 1 }, { share: 2.2 }], cells, 9.5);
}
