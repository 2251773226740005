import { expect, test } from 'vitest';
import { captured, sourceFiles } from '#test/message-use.ts';
import { causeIn, readCauses } from './causes.ts';

const ENGLISH = /(?<![\w:])(the|is|are|has|not|was|expected|than|it)\b/;
const READERS = /api\/src\/(sources|core\/ingest|platform\/files|platform\/net\/(?!opensearch))/;

test.each([
  ['a.zip/b.txt: the file is empty\nc: the file is empty', 'a.zip/b.txt: berkasnya kosong\nc: berkasnya kosong'],
  [
    'a.gz: the archive is cut off or damaged (wrong checksum)',
    'a.gz: arsip terpotong atau rusak (checksum tidak cocok)',
  ],
  [
    'a: this is a RAR archive; unpack it, and import the folder',
    'a: ini arsip RAR; ekstrak dulu, lalu impor foldernya',
  ],
  [
    'a.csv: there is no column "$& (x)" for email; the columns are A "nama", B "the file"',
    'a.csv: tidak ada kolom "$& (x)" untuk email; kolomnya adalah A "nama", B "the file"',
  ],
  ['a.example: a.example has no address in DNS', 'a.example: a.example tidak memiliki alamat di DNS'],
  ['a.example: connect ECONNREFUSED 127.0.0.1:9', 'a.example: koneksi ke 127.0.0.1:9 ditolak'],
  [
    'a.xlsx: The file has more than 9 rows of data. Split it into smaller files.',
    'a.xlsx: Berkas memuat lebih dari 9 baris data. Bagi menjadi beberapa berkas yang lebih kecil.',
  ],
  ['the file is empty.txt: 550 unknown', 'the file is empty.txt: 550 unknown'],
])('%j reads %j in Indonesian', (cause, indonesian) => {
  expect([causeIn('id', cause), causeIn('en', cause)]).toEqual([indonesian, cause]);
});

test('every sentence that a reader or a download can fail with has a translation in causes/id.json', () => {
  const sentences = captured(/('(?:[^'\\\n]|\\.)*'|"[^"\n]*"|`[^`\n]*`)/g, READERS)
    .map((literal) =>
      literal
        .slice(1, -1)
        .replaceAll('\\', '')
        .replaceAll(/\$\{other\}/g, 'a PDF'),
    )
    .map((text) => text.replace(/\$\{.*?\}(?!\$)/g, '1'))
    .filter((text) => text.includes(' ') && ENGLISH.test(text));
  expect(sentences.length).toBeGreaterThan(90);
  expect(sentences.filter((text) => ENGLISH.test(causeIn('id', text)))).toEqual([]);
});

test('a translation keeps its blanks, and is of words that the source still has', () => {
  const blanksOf = (text) => (text.match(/\{\{\w+\}\}/g) ?? []).sort();
  for (const [english, indonesian] of readCauses('id'))
    expect(blanksOf(indonesian), english).toEqual(blanksOf(english));

  const source = sourceFiles.map(({ text }) => text.replaceAll('\\', '')).join('\n');
  const isWritten = (english) =>
    english.split(/\{\{\w+\}\}|^this is |^OpenSearch |an error$/).every((part) => source.includes(part.trim()));
  const own = readCauses('id', '{content,api/src/sources/*}/causes').map(([english]) => english);
  expect(own.filter((english) => !isWritten(english))).toEqual([]);
});
