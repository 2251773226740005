import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import yauzl from 'yauzl';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';

const CHUNK_BYTES = 32 * 1024;
const MAX_ZIP_ENTRIES = 10_000;
/** Real text packs about five to one. Past both limits, an archive is built to exhaust its reader. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = 64 * 2 ** 20;

const UNREADABLE_SIGNATURES: [RegExp, string][] = [
  [/^377abcaf271c/, 'a 7z archive'],
  [/^526172211a07/, 'a RAR archive'],
  [/^425a683.314159/, 'a bzip2 archive'],
  [/^fd377a585a00/, 'an xz archive'],
  [/^28b52ffd/, 'a Zstandard archive'],
  [/^d0cf11e0/, 'an Office document'],
  [/^255044462d/, 'a PDF'],
];

export interface UnpackedFile {
  /** The name inside a zip archive. */
  entry?: string;
  bytes: AsyncIterable<Buffer>;
}

export async function sizeOfFile(path: string): Promise<number> {
  const facts = await stat(path).catch((error) => {
    throw new ExplainedError(`${path}: ${codeOf(error) === 'ENOENT' ? 'no such file' : messageOf(error)}`);
  });
  if (!facts.isFile()) throw new ExplainedError(`${path}: not a file${facts.isDirectory() ? ' but a folder' : ''}`);
  return facts.size;
}

async function signatureOf(path: string): Promise<string> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(8), 0, 8, 0);
  return buffer.toString('hex', 0, bytesRead);
}

function damagedArchive(error: unknown): Error {
  if (error instanceof ExplainedError) return error;
  return new ExplainedError(`the archive is cut off or damaged (${messageOf(error)})`);
}

/** Returns a wrapper for the streams that come out of one archive, which share its limit. */
function expansionGuard(packedBytes: number): (stream: AsyncIterable<Buffer>) => AsyncGenerator<Buffer> {
  let allowance = Math.max(ALWAYS_ALLOWED_BYTES, packedBytes * MAX_EXPANSION);
  return async function* (stream) {
    try {
      for await (const chunk of stream) {
        allowance -= chunk.length;
        if (allowance < 0) throw new ExplainedError(`the archive expands to over ${MAX_EXPANSION} times its size`);
        yield chunk;
      }
    } catch (error) {
      throw damagedArchive(error);
    }
  };
}

async function* readBytes(path: string, onProgress: (bytes: number) => void): AsyncGenerator<Buffer> {
  const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  for await (const chunk of stream) {
    onProgress(stream.bytesRead);
    yield chunk;
  }
}

async function* readZip(path: string, size: number, onProgress: (bytes: number) => void): AsyncGenerator<UnpackedFile> {
  const guard = expansionGuard(size);
  let packedBytesRead = 0;
  async function* readEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
    if (entry.isEncrypted()) throw new ExplainedError('the archive has a password; unpack it first');
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      packedBytesRead += (chunk.length * entry.compressedSize) / entry.uncompressedSize;
      onProgress(packedBytesRead);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('wrong checksum');
  }

  try {
    const zip = await yauzl.openPromise(path);
    if (zip.entryCount > MAX_ZIP_ENTRIES) throw new ExplainedError(`the archive has over ${MAX_ZIP_ENTRIES} entries`);
    let hasFiles = false;
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName === '[Content_Types].xml')
        throw new ExplainedError('this is an Office document; save it as text');
      const isClutter = /\/$|^__MACOSX\/|(^|\/)\.DS_Store$/.test(entry.fileName) || entry.uncompressedSize === 0;
      if (isClutter) continue;
      hasFiles = true;
      yield { entry: entry.fileName, bytes: guard(readEntry(zip, entry)) };
    }
    if (!hasFiles) throw new ExplainedError('the archive has no files in it');
  } catch (error) {
    throw damagedArchive(error);
  }
}

/** The contents of a plain, gzip or zip file, told apart by content and not by name. Nothing is written to disk. */
export async function* unpack(path: string, onProgress: (bytes: number) => void): AsyncGenerator<UnpackedFile> {
  const [size, signature] = [await sizeOfFile(path), await signatureOf(path)];
  const unreadable = UNREADABLE_SIGNATURES.find(([pattern]) => pattern.test(signature));
  if (unreadable) throw new ExplainedError(`this is ${unreadable[1]}; Ronda reads text, plain or in gzip or zip`);

  if (signature.startsWith('504b0304')) {
    yield* readZip(path, size, onProgress);
  } else if (signature.startsWith('1f8b')) {
    const packed = Readable.from(readBytes(path, onProgress), { objectMode: false });
    // A failure anywhere in the pipeline is thrown by whoever reads its end.
    yield { bytes: expansionGuard(size)(pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) };
  } else {
    yield { bytes: readBytes(path, onProgress) };
  }
}
