import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import yauzl from 'yauzl';
import { ExplainedError, messageOf } from '../errors.ts';
import {
  type InputFile,
  isClutter,
  type Meter,
  printable,
  readStart,
  segmentsBelow,
  signatureOf,
} from './input-file.ts';

const MAX_ZIP_ENTRIES = 50_000;
const MAX_NAME_LENGTH = 1024;
const UTF8_FLAG = 0x800;
const MAX_NESTING = 3;
/** A zip is read from its end, so one inside another archive has to be held in memory. */
const MAX_NESTED_ZIP_MEGABYTES = 64;
/** Real text packs about five to one. Past both limits, an archive is built to exhaust its reader. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = 64 * 2 ** 20;

export interface Unpacked extends Disposable {
  files: InputFile[];
}

/** A limit was passed, so nothing more of the import may be read. */
export class ArchiveLimitError extends ExplainedError {}

/** One archive is damaged or locked. Those beside it, and the one around it, may be sound. */
export class UnreadableArchiveError extends ExplainedError {
  /** The archive's own `depth`. */
  readonly depth: number;

  constructor(message: string, { depth }: InputFile) {
    super(message);
    this.depth = depth;
  }
}

export function meterFor(bytesOnDisk: number): Meter {
  return { bytesRead: 0, allowance: Math.max(ALWAYS_ALLOWED_BYTES, bytesOnDisk * MAX_EXPANSION) };
}

function damagedArchive(error: unknown, archive: InputFile): Error {
  if (error instanceof ExplainedError) return error;
  return new UnreadableArchiveError(`the archive is cut off or damaged (${messageOf(error)})`, archive);
}

async function* withinAllowance(stream: AsyncIterable<Buffer>, archive: InputFile): AsyncGenerator<Buffer> {
  const { meter } = archive;
  try {
    for await (const chunk of stream) {
      meter.allowance -= chunk.length;
      if (meter.allowance < 0)
        throw new ArchiveLimitError(`the archive expands to over ${MAX_EXPANSION} times its size`);
      yield chunk;
    }
  } catch (error) {
    throw damagedArchive(error, archive);
  }
}

function gunzipped(file: InputFile): InputFile {
  const bytes = (): AsyncIterable<Buffer> => {
    const packed = Readable.from(file.bytes(), { objectMode: false });
    // A failure anywhere in the pipeline is thrown by whoever reads its end.
    return withinAllowance(
      pipeline(packed, createGunzip({ chunkSize: 32 * 1024 }), () => {}),
      file,
    );
  };
  return { ...file, size: undefined, path: undefined, depth: file.depth + 1, bytes };
}

async function openZip(file: InputFile): Promise<yauzl.ZipFile> {
  // Names are only ever labels, so one that climbs out of the archive is no reason to refuse it.
  const options = { autoClose: false, decodeStrings: false };
  if (file.path) return yauzl.openPromise(file.path, options);
  const { content, isWhole } = await readStart(file, MAX_NESTED_ZIP_MEGABYTES * 2 ** 20);
  if (!isWhole)
    throw new ArchiveLimitError(
      `a zip inside an archive may be ${MAX_NESTED_ZIP_MEGABYTES} MB at most; unpack the outer one`,
    );
  return yauzl.fromBufferPromise(content, options);
}

async function* readEntry(zip: yauzl.ZipFile, entry: yauzl.Entry, archive: InputFile): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new UnreadableArchiveError('the archive has a password; unpack it first', archive);
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    if (archive.path) archive.meter.bytesRead += (chunk.length * entry.compressedSize) / entry.uncompressedSize;
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error('wrong checksum');
}

/** Names end up in reports and on terminals. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  // Many tools write UTF-8 without setting the flag that says so.
  const flags = isUtf8(fileNameRaw) ? generalPurposeBitFlag | UTF8_FLAG : generalPurposeBitFlag;
  const name = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  if (name.length > MAX_NAME_LENGTH) throw new Error(`a name is longer than ${MAX_NAME_LENGTH} characters`);
  return printable(name.replace(/^(\.?\/)+/, ''));
}

async function filesOfZip(zip: yauzl.ZipFile, archive: InputFile, prefix: string): Promise<InputFile[]> {
  if (zip.entryCount > MAX_ZIP_ENTRIES) throw new ArchiveLimitError(`the archive has over ${MAX_ZIP_ENTRIES} entries`);
  const { meter, depth } = archive;
  const files: InputFile[] = [];
  const byName = new Map<string, InputFile>();
  for await (const entry of zip.eachEntry()) {
    const name = prefix + nameOf(entry);
    if (name.endsWith('/') || entry.uncompressedSize === 0 || isClutter(name)) continue;
    const file: InputFile = {
      name,
      size: entry.uncompressedSize,
      depth: depth + 1,
      meter,
      bytes: () => withinAllowance(readEntry(zip, entry, archive), archive),
      async beside(relativePath) {
        const segments = segmentsBelow(relativePath);
        return segments && byName.get(posix.join(posix.dirname(name), ...segments));
      },
    };
    files.push(file);
    byName.set(name, file);
  }
  return files;
}

/**
 * The contents of a gzip or zip file, told by content and not by name; undefined for any other file.
 * An Office document is a zip too. Nothing is written to disk.
 */
export async function unpack(file: InputFile, prefix = `${file.name}/`): Promise<Unpacked | undefined> {
  const signature = await signatureOf(file);
  const isZip = /^504b(0304|0506)/.test(signature);
  if (!isZip && !signature.startsWith('1f8b')) return undefined;
  if (file.depth >= MAX_NESTING) throw new ArchiveLimitError(`archives are nested more than ${MAX_NESTING} deep`);
  if (!isZip) return { files: [gunzipped(file)], [Symbol.dispose]: () => {} };

  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await openZip(file);
    return { files: await filesOfZip(zip, file, prefix), [Symbol.dispose]: () => zip?.close() };
  } catch (error) {
    zip?.close();
    throw damagedArchive(error, file);
  }
}

export function isOfficeDocument({ files }: Unpacked, prefix: string): boolean {
  return files.some((file) => [`${prefix}[Content_Types].xml`, `${prefix}META-INF/manifest.xml`].includes(file.name));
}

/** Each file that is not an archive, with the contents of each that is. An Office document stays whole. */
export async function* unpackedFiles(files: InputFile[]): AsyncGenerator<InputFile> {
  for (const file of files) {
    using unpacked = await unpack(file);
    if (unpacked && !isOfficeDocument(unpacked, `${file.name}/`)) yield* unpackedFiles(unpacked.files);
    else yield file;
  }
}
