import { buffer } from 'node:stream/consumers';
import type { Locale } from '#shared/catalog/locales.ts';
import { translator } from '../i18n.ts';
import { paragraph } from './blocks.ts';
import { Canvas } from './canvas.ts';
import { BODY_WIDTH, ink, PAGE } from './style.ts';

export interface PdfOptions {
  title: string;
  author: string;
  locale: Locale;
  /** One line at the top of each page. */
  header?: string;
  /** Leaves the top of the first page to its own title. */
  hasOwnFirstHeader?: boolean;
  /** A warning beside the header, such as that this is a draft. */
  stamp?: string;
  /** Up to two lines beside the page number. */
  footer?: string;
  createdAt?: Date;
}

const MARGINAL = { size: 7.5, colour: ink.muted };

function drawHeader(canvas: Canvas, { header = '', stamp }: PdfOptions): void {
  const top = { x: PAGE.left, y: 36, width: BODY_WIDTH };
  canvas.label(header, { ...top, width: BODY_WIDTH - (stamp ? 150 : 0) }, MARGINAL);
  if (stamp) canvas.label(stamp, top, { ...MARGINAL, bold: true, colour: ink.critical, align: 'right' });
}

function drawFooter(canvas: Canvas, { footer = '' }: PdfOptions, pageNumber: string): void {
  const bottom = { x: PAGE.left, y: PAGE.bottom + 22, width: BODY_WIDTH };
  canvas.rule(bottom.y - 6);
  canvas.label(footer, { ...bottom, width: BODY_WIDTH - 110 }, MARGINAL, 2);
  canvas.label(pageNumber, bottom, { ...MARGINAL, align: 'right' });
}

/** An A4 document, which `write` fills with blocks and tables. */
export async function renderPdf(options: PdfOptions, write: (canvas: Canvas) => void): Promise<Buffer> {
  const { title, author, locale, createdAt = new Date() } = options;
  const t = translator(locale);
  const { default: PdfDocument } = await import('pdfkit');
  const document = new PdfDocument({
    size: 'A4',
    margin: 0,
    pdfVersion: '1.7',
    bufferPages: true,
    lang: locale,
    displayTitle: true,
    info: { Title: title, Author: author, Creator: 'Ronda', CreationDate: createdAt },
  });
  const canvas = new Canvas(document);
  write(canvas);

  canvas.typeface.printable(`${options.header} ${options.footer}`);
  if (canvas.typeface.hasSpelledOut) paragraph(canvas, t('pdf.codePoints'), MARGINAL);

  const { count } = document.bufferedPageRange();
  for (let page = 1; page <= count; page++) {
    document.switchToPage(page - 1);
    if (page > 1 || !options.hasOwnFirstHeader) drawHeader(canvas, options);
    drawFooter(canvas, options, t('pdf.page', { page, pages: count }));
  }
  document.end();
  return buffer(document);
}
