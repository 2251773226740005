import type { Canvas } from './canvas.ts';
import { BODY_WIDTH, ink, lineHeightOf, PAGE, type TextStyle } from './style.ts';

const HEADINGS = {
  1: { size: 19, before: 0 },
  2: { size: 13, before: 16 },
  3: { size: 10.5, before: 8 },
} as const;

/** Enough for a table's header and first row, so that no heading ends a page. */
const KEPT_WITH_HEADING = 70;
const INDENT = 14;

function flow(canvas: Canvas, text: string, style: TextStyle, indent = 0): void {
  const width = BODY_WIDTH - indent;
  for (const line of canvas.linesOf(text, width, style)) {
    canvas.need(lineHeightOf(style));
    canvas.y += canvas.drawLines([line], { x: PAGE.left + indent, y: canvas.y, width }, style);
  }
}

/** `kept` is the height of what must follow it on the same page. */
export function heading(canvas: Canvas, text: string, level: 1 | 2 | 3 = 2, kept = KEPT_WITH_HEADING): void {
  const { size, before } = HEADINGS[level];
  canvas.need(before + lineHeightOf({ size }) + kept);
  if (canvas.y > PAGE.top) canvas.y += before;
  if (level === 2) canvas.shapes.outline.addItem(text);
  flow(canvas, text, { size, bold: true, colour: level === 2 ? ink.accent : ink.text });
  canvas.y += 4;
}

/** Keeps its line breaks and blank lines, and runs on over pages. */
export function paragraph(canvas: Canvas, text: string, style: TextStyle = {}): void {
  canvas.need(2 * lineHeightOf(style));
  flow(canvas, text, style);
  canvas.y += 7;
}

export function bullets(canvas: Canvas, items: string[], style: TextStyle = {}): void {
  for (const item of items) {
    canvas.need(lineHeightOf(style));
    canvas.label('•', { x: PAGE.left + 2, y: canvas.y, width: INDENT }, { ...style, colour: ink.accent });
    flow(canvas, item, style, INDENT);
    canvas.y += 3;
  }
  canvas.y += 4;
}
