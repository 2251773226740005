import { translator } from '#platform/i18n.ts';
import { bullets, heading, paragraph } from '#platform/pdf/blocks.ts';
import type { Canvas } from '#platform/pdf/canvas.ts';
import { renderPdf } from '#platform/pdf/render.ts';
import { BODY_WIDTH, ink, lineHeightOf } from '#platform/pdf/style.ts';
import { facts } from '#platform/pdf/table.ts';
import type { LetterSection } from '#shared/catalog/incidents.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Letter } from '#shared/contract/incident-notices.ts';
import { longDay } from './pen.ts';

interface Printing {
  letter: Letter;
  locale: Locale;
  sender: { name: string; address: string };
  isSample: boolean;
  isSent: boolean;
}

const LIST = /((?:^- .*(?:\n|$))+)/m;
const SIGNING_OFF: LetterSection[] = ['closing', 'signature', 'copy'];

/** Lines that start with a dash are a list. All else is printed as it was typed. */
function write(canvas: Canvas, text: string): void {
  for (const [index, part] of text.split(LIST).entries()) {
    if (index % 2 === 1) bullets(canvas, part.match(/(?<=^- ).*/gm) ?? []);
    else if (part.trim()) paragraph(canvas, part.trim());
  }
}

export function printLetter({ letter, locale, sender, isSample, isSent }: Printing): Promise<Buffer> {
  const t = translator(locale);
  const textOf = (wanted: LetterSection): string => letter.sections.find(({ name }) => name === wanted)?.text ?? '';
  const isIncomplete = !isSent && letter.sections.some(({ needs }) => needs.length > 0);
  const stamp = isSample ? t('letters.stampSample') : isIncomplete ? t('letters.stampDraft') : undefined;
  const options = { title: textOf('subject'), author: sender.name, locale, stamp };

  return renderPdf({ ...options, footer: `${textOf('number')} · ${sender.name}` }, (canvas) => {
    paragraph(canvas, sender.name, { size: 15, bold: true });
    if (sender.address) paragraph(canvas, sender.address, { size: 9, colour: ink.muted });
    canvas.rule(canvas.y);
    canvas.y += 14;
    facts(canvas, [
      [t('incidents.sections.number'), textOf('number')],
      [t('letters.date'), longDay(letter.day, locale)],
      [t('incidents.sections.subject'), textOf('subject')],
    ]);
    canvas.y += 6;
    write(canvas, textOf('recipient'));
    write(canvas, textOf('opening'));

    for (const [index, section] of letter.sections.filter((each) => each.heading).entries()) {
      heading(canvas, `${index + 1}. ${section.heading}`, 3, 2 * lineHeightOf({}));
      write(canvas, section.text);
    }

    // A signature is never parted from the last words of its letter.
    const ending = SIGNING_OFF.map(textOf).filter(Boolean);
    canvas.y += 8;
    canvas.need(canvas.linesOf(ending.join('\n\n'), BODY_WIDTH, {}).length * lineHeightOf({}));
    for (const text of ending) write(canvas, text);
  });
}
