/** Shared by everything that comes out of one path, however deeply it is packed. */
export interface Meter {
  /** Of the bytes on disk, for a progress bar. */
  bytesRead: number;
  /** How many more bytes may come out of archives. */
  allowance: number;
}

/** A file to read, be it on disk or inside an archive. */
export interface InputFile {
  /** With forward slashes, from the top of the folder or archive that was given. */
  name: string;
  /** Unknown for what is inside a gzip file. */
  size: number | undefined;
  /** Each call starts from the beginning. */
  bytes(): AsyncIterable<Buffer>;
  /** A file that this one refers to, in its own folder or below. Nothing else can be reached. */
  beside(relativePath: string): Promise<InputFile | undefined>;
  /** How many archives it is inside. */
  depth: number;
  /** Set when it is on disk. */
  path?: string;
  meter: Meter;
}

/** Refuses a way up or out, and hidden files, which a listing could name to have them published. */
export function segmentsBelow(relativePath: string): string[] | undefined {
  const segments = relativePath.replace(/^\.[/\\]/, '').split(/[/\\]/);
  return segments.every((segment) => /^[^.\0][^\0:]*$/.test(segment)) ? segments : undefined;
}

/** The first `maxBytes` of a file, and whether there is no more. */
export async function readStart(file: InputFile, maxBytes: number): Promise<{ content: Buffer; isWhole: boolean }> {
  const { bytesRead, allowance } = file.meter;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file.bytes()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) {
      // A look at its start is no progress. What it unpacked still counts, or many looks could go on for ever.
      Object.assign(file.meter, { bytesRead, allowance: Math.max(file.meter.allowance, allowance - maxBytes) });
      break;
    }
  }
  return { content: Buffer.concat(chunks, Math.min(length, maxBytes)), isWhole: length <= maxBytes };
}

export const signatureOf = async (file: InputFile): Promise<string> =>
  (await readStart(file, 8)).content.toString('hex');

/** What operating systems leave in folders and archives. */
export const isClutter = (name: string): boolean =>
  /(^|\/)(__MACOSX\/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/i.test(name);

export const printable = (name: string): string => name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '?');
