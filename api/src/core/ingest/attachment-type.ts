import { decodePage } from '#platform/files/html-text.ts';
import type { FileType } from '#shared/catalog/attachments.ts';

const SAMPLE_BYTES = 8192;

const EXTENSIONS: Record<Exclude<FileType, 'other'>, string> = {
  image: 'jpg jpeg png gif webp bmp tif tiff heic avif svg ico psd',
  document:
    'txt csv tsv log json sql xml md htm html pdf rtf epub doc docx docm xls xlsx xlsm ppt pptx pptm odt ods odp',
  executable: 'exe dll msi elf macho apk dex jar class wasm deb rpm dmg lnk sh bat cmd ps1 vbs',
  compressed: 'zip rar 7z gz tgz tar tar.gz bz2 xz zst lz lz4 lzh cab arj z iso',
  email: 'eml mbox msg pst ost',
  audio: 'mp3 wav ogg oga opus flac m4a aac amr',
  blueprint: 'dwg dxf',
};
const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([type, names]) => names.split(' ').map((name) => [name, type as FileType])),
);

const HTML =
  /^\s*<(!doctype\s+html|!--|\?xml\s|(html|head|body|meta|title|script|style|div|span|table|pre|center|h\d|p|a|b|br|ul)[\s>/])/i;
const MAIL_HEADER = /^(received|return-path|message-id|mime-version|delivered-to|from|to|subject|date):/gim;

export interface Classed {
  type: FileType;
  /** How its text is to be got at. */
  form: 'text' | 'html' | 'mail' | 'binary';
  /** The first characters of a text. */
  sample: string;
}

export const typeByName = (name: string): FileType =>
  BY_EXTENSION.get(name.slice(name.lastIndexOf('.') + 1).toLowerCase()) ?? 'other';

/** Text is told first, because a list that begins with "BM" or "MZ" has the signature of a picture or a program. */
async function textSample(start: Buffer): Promise<string | undefined> {
  const sample = await decodePage(start.subarray(0, SAMPLE_BYTES)).catch(() => undefined);
  if (sample === undefined || /^(%PDF-|\{\\rtf)/.test(sample)) return undefined;
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.filter((character) => character !== '\x1b') ?? [];
  return controls.length <= 1 + sample.length / 100 ? sample : undefined;
}

function isMail(sample: string): boolean {
  const [head = ''] = sample.split(/\r?\n\r?\n/, 1);
  const names = new Set(head.match(MAIL_HEADER)?.map((name) => name.toLowerCase()));
  return /^(From \S|[\w-]+:)/.test(head) && (names.has('received:') || (names.has('from:') && names.size > 1));
}

function classText(sample: string): Omit<Classed, 'sample'> {
  if (sample.startsWith('#!')) return { type: 'executable', form: 'text' };
  if (isMail(sample)) return { type: 'email', form: 'mail' };
  if (/^(999\n.*\n)?0\nSECTION\n/.test(sample.replace(/[ \r]/g, ''))) return { type: 'blueprint', form: 'text' };
  const isMarkup = sample.trimStart().startsWith('<');
  if (isMarkup && /<(html|body)[\s>]/i.test(sample)) return { type: 'document', form: 'html' };
  if (/^\s*<(\?xml|svg|!doctype svg)/i.test(sample))
    return { type: /<svg[\s>]/.test(sample) ? 'image' : 'document', form: 'text' };
  return { type: 'document', form: HTML.test(sample) ? 'html' : 'text' };
}

async function typeOfBinary(start: Buffer): Promise<FileType> {
  if (start.toString('latin1', 0, 18) === 'AutoCAD Binary DXF') return 'blueprint';
  const { fileTypeFromBuffer } = await import('file-type');
  const { ext = '', mime = '' } = (await fileTypeFromBuffer(start).catch(() => undefined)) ?? {};
  // Outlook's messages share their container with the older Word and Excel files.
  if (ext === 'cfb') return start.includes('__substg1.0_', 0, 'utf16le') ? 'email' : 'document';
  const [family] = mime.split('/');
  if (family === 'image' || family === 'audio') return BY_EXTENSION.get(ext) ?? family;
  return typeByName(ext || (start.toString('hex', 0, 4) === '504b0304' ? 'zip' : ''));
}

/** By content alone, from as much of the file's start as is at hand. */
export async function classify(start: Buffer): Promise<Classed> {
  const sample = await textSample(start);
  if (sample !== undefined) return { ...classText(sample), sample };
  return { type: await typeOfBinary(start), form: 'binary', sample: '' };
}
