import { fileURLToPath } from 'node:url';
import { BODY_SIZE, ink, type TextStyle } from './style.ts';

/** The family comes as one file for each script. */
const SUBSETS = ['latin', 'latin-ext', 'vietnamese'];

/** A ligature would turn `->` or `1x2` in an address into something else. */
const AS_TYPED = { features: { liga: false, calt: false } as unknown as PDFKit.Mixins.OpenTypeFeatures[] };

const INVISIBLE = /[\p{Cc}\p{Cf}]/u;

interface Run {
  subset: string;
  text: string;
}

/** pdfkit has no public way to ask what its font holds. */
interface WithFont {
  _font: { font: { hasGlyphForCodePoint(codePoint: number): boolean } };
}

/** Plus Jakarta Sans in one document. pdfkit has no fallback between fonts, so this picks a file for each character. */
export class Typeface {
  /** Whether a character has been written as its code point. */
  hasSpelledOut = false;
  readonly #document: PDFKit.PDFDocument;
  readonly #subsets = new Map<string, string | undefined>();
  readonly #widths = new Map<string, number>();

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
    const key = `${Number(bold)}${printable}`;
    const width =
      this.#widths.get(key) ??
      this.#runsOf(printable).reduce(
        (sum, { subset, text }) => sum + this.#use(subset, bold).fontSize(1).widthOfString(text, AS_TYPED),
        0,
      );
    this.#widths.set(key, width);
    return width * size;
  }

  draw(printable: string, x: number, baseline: number, style: TextStyle): void {
    const { size = BODY_SIZE, bold = false, colour = ink.text } = style;
    const options = { ...AS_TYPED, lineBreak: false, baseline: 'alphabetic' } as const;
    this.#document.fillColor(colour).x = x;
    for (const { subset, text } of this.#runsOf(printable))
      this.#use(subset, bold).fontSize(size).text(text, this.#document.x, baseline, options);
  }

  #use(subset: string, bold: boolean): PDFKit.PDFDocument {
    return this.#document.font(`${subset}-${bold ? 700 : 400}`);
  }

  #subsetOf(character: string): string | undefined {
    if (!this.#subsets.has(character)) {
      const holds = (subset: string): boolean =>
        (this.#use(subset, false) as unknown as WithFont)._font.font.hasGlyphForCodePoint(
          character.codePointAt(0) ?? 0,
        );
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
