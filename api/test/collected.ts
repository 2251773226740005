// Invented attachments, and ways to look at what the readers of pages and messages give.
import { zipOf } from './fixtures.ts';

export const SECRET = 'Rahasia#7731x';
export const LEAK = `sari@example.com:${SECRET}`;

export const recordsOf = ({ items }) => items.filter((item) => 'kind' in item);
export const loginsOf = ({ items }) =>
  items.filter((item) => 'login' in item).map((item) => `${item.login}:${item.password}`);

/** All that would be stored in the clear or offered for download. */
export const storedOf = (result) =>
  [
    JSON.stringify(result.rejections),
    ...recordsOf(result).flatMap(({ originals, ...record }) => [
      JSON.stringify(record),
      ...originals.map(({ content }) => content.toString('latin1')),
    ]),
  ].join('\n');

export const wordFile = (body) =>
  zipOf({
    '[Content_Types].xml': contentTypes,
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
  });
const contentTypes =
  '<Types><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>';

/** A JPEG that holds nothing but a position: 6°30' S, 106°45' E. */
export function photoWithPosition() {
  const tiff = [
    '4d4d002a00000008',
    '0001 8825 0004 00000001 0000001a 00000000',
    '0004 0001 0002 00000002 53000000 0002 0005 00000003 00000050',
    '0003 0002 00000002 45000000 0004 0005 00000003 00000068 00000000',
    '00000006 00000001 0000001e 00000001 00000000 00000001',
    '0000006a 00000001 0000002d 00000001 00000000 00000001',
  ];
  return Buffer.from(`ffd8 ffe1 0088 457869660000 ${tiff.join('')} ffd9`.replaceAll(' ', ''), 'hex');
}
