import { fileURLToPath } from 'node:url';
import { BODY_SIZE, ink, type TextStyle } from './style.ts';

/** The family comes as one file for each script. */
const SUBSETS = ['latin', 'latin-ext', 'vietnamese'];

/** In thousandths of the size. The family's own space is too narrow for small print. */
const EXTRA_SPACE = 60;

const INVISIBLE = /[\p{Cc}\p{Cf}]/u;

interface Run {
  subset: string;
  text: string;
}

/** The fontkit font under pdfkit's, to which it has no public way. */
interface Font {
  hasGlyphForCodePoint(codePoint: number): boolean;
  layout(text: string, features?: object): { glyphs: { codePoints: number[] }[]; positions: { xAdvance: number }[] };
}

/**
 * The family's contextual forms would redraw the `x` and `-` of an address such as `1x2-a.example`. They are turned off
 * here, and not by pdfkit's own option, because that also turns off its cache of words.
 */
function setAsTyped(font: Font): void {
  const layout = font.layout.bind(font);
  font.layout = (text) => {
    const run = layout(text, { liga: false, calt: false });
    for (const [index, position] of run.positions.entries())
      if (run.glyphs[index]?.codePoints[0] === 0x20) position.xAdvance += EXTRA_SPACE;
    return run;
  };
}

/** Plus Jakarta Sans in one document. pdfkit has no fallback between fonts, so this picks a file for each character. */
export class Typeface {
  /** Whether a character has been written as its code point. */
  hasSpelledOut = false;
  readonly #document: PDFKit.PDFDocument;
  readonly #subsets = new Map<string, string | undefined>();
  readonly #prepared = new Set<string>();

  constructor(document: PDFKit.PDFDocument) {
    this.#document = document;
    for (const subset of SUBSETS)
      for (const weight of [400, 700]) {
        const file = `@fontsource/plus-jakarta-sans/files/plus-jakarta-sans-${subset}-${weight}-normal.woff`;
        document.registerFont(`${subset}-${weight}`, fileURLToPath(import.meta.resolve(file)));
      }
  }

  /** Writes what cannot be drawn or seen as `[U+0430]`, which also gives a lookalike letter away. */
  printable(line: string): string {
    return line
      .normalize('NFC')
      .replace(/[^\S\u00a0\ufeff]/g, ' ')
      .replace(/[^ -~]/gu, (character) => {
        if (!INVISIBLE.test(character) && this.#subsetOf(character)) return character;
        this.hasSpelledOut = true;
        return `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
      });
  }

  widthOf(printable: string, { size = BODY_SIZE, bold = false }: TextStyle): number {
    return this.#runsOf(printable).reduce((sum, { subset, text }) => {
      this.#select(subset, bold);
      return sum + this.#document.fontSize(size).widthOfString(text);
    }, 0);
  }

  draw(printable: string, x: number, baseline: number, style: TextStyle): void {
    const { size = BODY_SIZE, bold = false, colour = ink.text } = style;
    const options = { lineBreak: false, baseline: 'alphabetic' } as const;
    this.#document.fillColor(colour).x = x;
    for (const { subset, text } of this.#runsOf(printable)) {
      this.#select(subset, bold);
      this.#document.fontSize(size).text(text, this.#document.x, baseline, options);
    }
  }

  #select(subset: string, bold: boolean): Font {
    const name = `${subset}-${bold ? 700 : 400}`;
    const { font } = (this.#document.font(name) as unknown as { _font: { font: Font } })._font;
    if (!this.#prepared.has(name)) setAsTyped(font);
    this.#prepared.add(name);
    return font;
  }

  #subsetOf(character: string): string | undefined {
    if (!this.#subsets.has(character)) {
      const holds = (subset: string): boolean =>
        this.#select(subset, false).hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
      this.#subsets.set(character, SUBSETS.find(holds));
    }
    return this.#subsets.get(character);
  }

  #runsOf(printable: string): Run[] {
    const runs: Run[] = [];
    for (const character of printable) {
      const subset = this.#subsetOf(character) ?? 'latin';
      const last = runs.at(-1);
      if (last?.subset === subset) last.text += character;
      else runs.push({ subset, text: character });
    }
    return runs;
  }
}
