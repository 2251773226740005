import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { SpreadsheetError } from './error.ts';

const MAX_PARTS = 2000;
const MAX_EXPANDED_MB = 32;
/** Anything else could steer `xlsx` into another format, such as one with a second zip inside. */
const WORKBOOK_PART = /^(\[Content_Types\]\.xml$|(_rels|docProps|xl)\/.*[^/]$)/i;

/** The files inside an xlsx, checked and within a bound. */
export async function unzipWorkbook(bytes: Buffer): Promise<Map<string, Buffer>> {
  // yauzl stops an entry as soon as it outgrows its declared size, so a header that lies gains nothing.
  const zip = await yauzl.fromBufferPromise(bytes, { validateEntrySizes: true });
  const tooLarge = new SpreadsheetError('expandsTooFar', { maximum: MAX_EXPANDED_MB });
  if (zip.entryCount > MAX_PARTS) throw new SpreadsheetError('tooComplex');

  const parts = new Map<string, Buffer>();
  let allowance = MAX_EXPANDED_MB * 2 ** 20;
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw new SpreadsheetError('password');
    allowance -= entry.uncompressedSize;
    if (allowance < 0) throw tooLarge;
    if (!WORKBOOK_PART.test(entry.fileName)) continue;
    const content = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(content) !== entry.crc32) throw new SpreadsheetError('damaged');
    parts.set(entry.fileName, content);
  }
  if (![...parts.keys()].some((name) => /^xl\/workbook\d*\.xml$/i.test(name))) {
    throw new SpreadsheetError('notSpreadsheet');
  }
  if (!parts.has('[Content_Types].xml')) throw new SpreadsheetError('damaged');
  return parts;
}
