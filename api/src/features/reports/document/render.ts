import { translator } from '#platform/i18n.ts';
import { bullets, heading } from '#platform/pdf/blocks.ts';
import { renderPdf } from '#platform/pdf/render.ts';
import { ink } from '#platform/pdf/style.ts';
import { formatDate, type Locale } from '#shared/catalog/locales.ts';
import { periodName } from '#shared/catalog/report-words.ts';
import { writeAssets, writeIncidents, writeSuppliers } from './change-sections.ts';
import { writeCoverage } from './coverage-section.ts';
import { writeFoundList, writeKinds, writeOverdue, writeResolution, writeTrends } from './finding-sections.ts';
import type { Material, Writer } from './material.ts';
import { writeSummaryPage } from './summary-page.ts';

const METHOD = ['found', 'now', 'open', 'resolved', 'suppliers', 'restricted', 'left'];

export function renderReport(material: Material, locale: Locale): Promise<Buffer> {
  const { organisation, figures, issuedBy, createdAt } = material;
  const { name, timeZone } = organisation;
  const t = translator(locale);
  const words: Omit<Writer, 'canvas'> = {
    locale,
    t,
    say: (key, values) => t(`reports.pdf.${key}`, values),
    number: (value) => value.toLocaleString(locale),
    date: (value) => formatDate(value, locale, timeZone),
    time: (value) => formatDate(value, locale, timeZone, true),
  };
  const { say } = words;
  const title = `${say('title')} · ${periodName(figures.period, locale)} · ${name}`;
  const options = {
    ...{ title, locale, createdAt },
    author: name,
    header: title,
    hasOwnFirstHeader: true,
    stamp: figures.hasSamples ? say('sampleStamp') : undefined,
    footer: issuedBy ? say('footerBy', { name: issuedBy }) : say('footerMonthly'),
  };
  return renderPdf(options, (canvas) => {
    const writer = { ...words, canvas };
    const hasFoundChart = writeSummaryPage(writer, material);
    canvas.newPage();
    writeTrends(writer, material, hasFoundChart);
    for (const write of [
      writeKinds,
      writeResolution,
      writeOverdue,
      writeIncidents,
      writeSuppliers,
      writeAssets,
      writeCoverage,
      writeFoundList,
    ])
      write(writer, material);
    heading(canvas, say('method.title'), 2, 150);
    bullets(
      canvas,
      METHOD.map((part) => say(`method.${part}`, { timeZone })),
      { size: 8.5, colour: ink.muted },
    );
  });
}
