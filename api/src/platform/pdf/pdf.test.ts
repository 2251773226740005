import { getDocumentProxy } from 'unpdf';
import { expect, test } from 'vitest';
import { pdfPages } from '#test/pdf.ts';
import { heading, paragraph } from './blocks.ts';
import { renderPdf } from './render.ts';
import { PAGE } from './style.ts';
import { facts, table } from './table.ts';

const options = { title: 'Notice </x> (1)', author: 'PT Contoh & Co', locale: 'en', header: 'PT Contoh' };

test('outside text stays text, and a character that cannot be drawn is spelled out', async () => {
  const markup = '<b>x</b> ) Tj (\\ {{page}} -> 1x2-a office https://a.example/';
  const bytes = await renderPdf(options, (canvas) => {
    heading(canvas, 'Nguyễn Đức Łódź', 1);
    paragraph(canvas, markup);
    facts(canvas, [['Name', 'b\u0430nk 银 😀 a\u202eb\u200bc\0']]);
  });
  const [page] = await pdfPages(bytes);
  expect(page).toContain('Nguyễn Đức Łódź');
  expect(page).toContain(markup);
  expect(page).toContain('b[U+0430]nk [U+94F6] [U+1F600] a[U+202E]b[U+200B]c[U+0000]');
  expect(page).toContain('Unicode');
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  expect((await pdf.getMetadata()).info).toMatchObject({ Title: options.title, Language: 'en' });
  expect(await (await pdf.getPage(1)).getAnnotations()).toEqual([]);
});

test('a table repeats its header, and loses nothing of a cell that is longer than a page', async () => {
  const columns = [
    { header: 'Subject', share: 1 },
    { header: 'Count', share: 3, align: 'right' },
  ];
  const rows = [['W'.repeat(1500), '0'], ...Array.from({ length: 40 }, (_, n) => [`row-${n}`, String(n)])];
  const bytes = await renderPdf({ ...options, locale: 'id' }, (canvas) => {
    table(canvas, columns, rows);
    paragraph(canvas, 'Z'.repeat(300));
  });
  const pages = await pdfPages(bytes);
  expect(pages.length).toBeGreaterThan(2);
  for (const [index, page] of pages.entries()) {
    if (/W|row-/.test(page)) expect(page).toContain('Subject Count');
    expect(page).toContain(`Halaman ${index + 1} dari ${pages.length}`);
  }
  expect(pages.join('').match(/[WZ]/g)).toHaveLength(1800);
  expect(pages.join('').match(/row-/g)).toHaveLength(40);

  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  for (let number = 1; number <= pdf.numPages; number++)
    for (const { transform, width } of (await (await pdf.getPage(number)).getTextContent()).items)
      expect(transform[4] + width).toBeLessThan(PAGE.right + 1);
});
