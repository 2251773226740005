import { BODY_SIZE, BODY_WIDTH, ink, lineHeightOf, PAGE, type TextStyle } from './style.ts';
import { Typeface } from './typeface.ts';
import { wrap } from './wrap.ts';

export interface Box {
  x: number;
  y: number;
  width: number;
}

/** The pages of a document, and the place on them where the next block goes. All text passes through here. */
export class Canvas {
  y: number = PAGE.top;
  /** For shapes only: its own text methods drop characters and do not know the place. */
  readonly shapes: PDFKit.PDFDocument;
  readonly typeface: Typeface;

  constructor(document: PDFKit.PDFDocument) {
    this.shapes = document;
    this.typeface = new Typeface(document);
  }

  get room(): number {
    return PAGE.bottom - this.y;
  }

  newPage(): void {
    this.shapes.addPage();
    this.y = PAGE.top;
  }

  /** Turns the page unless this much fits, or the page is still empty. */
  need(height: number): void {
    if (height > this.room && this.y > PAGE.top) this.newPage();
  }

  /** Keeps the text's own line breaks. What is past `maxLines` gives way to an ellipsis. */
  linesOf(text: string, width: number, style: TextStyle, maxLines = Number.POSITIVE_INFINITY): string[] {
    const measure = (part: string): number => this.typeface.widthOf(part, style);
    const lines = text.split(/\r\n?|\n/).flatMap((line) => wrap(this.typeface.printable(line), width, measure));
    if (lines.length <= maxLines) return lines;
    const [last] = wrap(lines.slice(maxLines - 1, maxLines + 1).join(' '), width - measure('…'), measure);
    return [...lines.slice(0, maxLines - 1), `${last}…`];
  }

  /** Draws what `linesOf` gave, without moving the place. Returns its height. */
  drawLines(lines: string[], { x, y, width }: Box, style: TextStyle): number {
    const height = lineHeightOf(style);
    const share = { left: 0, center: 0.5, right: 1 }[style.align ?? 'left'];
    for (const [index, line] of lines.entries()) {
      const indent = share && share * (width - this.typeface.widthOf(line, style));
      this.typeface.draw(line, x + indent, y + index * height + (style.size ?? BODY_SIZE) * 1.08, style);
    }
    return lines.length * height;
  }

  /** Text at a fixed place. Returns its height. */
  label(text: string, box: Box, style: TextStyle, maxLines = 1): number {
    return this.drawLines(this.linesOf(text, box.width, style, maxLines), box, style);
  }

  rule(y = this.y, x: number = PAGE.left, width = BODY_WIDTH): void {
    this.shapes.rect(x, y, width, 0.6).fill(ink.rule);
  }
}
