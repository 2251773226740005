import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { ExplainedError } from '../errors.ts';

const SAMPLE_BYTES = 4096;
const MAX_HELD_BYTES = 2 ** 20;
const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
const WEB_PAGE = /^\s*<(!doctype\s|!--|\?xml\s|(html|head|body|meta|title|script|div|center|h1|p)[\s>])/i;

export interface DecodeOptions {
  /** Otherwise a web page is taken for an error page that was saved in place of the data. */
  allowsMarkup?: boolean;
}

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

function decodeLine(line: Buffer): string {
  return isUtf8(line) ? line.toString('utf8') : iconv.decode(line, 'windows-1252');
}

function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString('utf8');
  let text = '';
  let start = 0;
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] !== LINE_FEED && bytes[index] !== CARRIAGE_RETURN) continue;
    text += decodeLine(bytes.subarray(start, index + 1));
    start = index + 1;
  }
  return text + decodeLine(bytes.subarray(start));
}

/**
 * Each line is UTF-8 if it can be, and otherwise Windows-1252. A sample cannot decide for the file:
 * its first accent may come after a million lines, and lists are often pasted together from several.
 */
function singleByteDecoder(): Decoder {
  let held: Buffer = Buffer.alloc(0);
  return {
    write(chunk) {
      const bytes = Buffer.concat([held, chunk]);
      let end = Math.max(bytes.lastIndexOf(LINE_FEED), bytes.lastIndexOf(CARRIAGE_RETURN)) + 1;
      // A very long line is cut before a byte that cannot be inside a UTF-8 character.
      if (bytes.length - end > MAX_HELD_BYTES) {
        end = bytes.length - 4 + bytes.subarray(-4).findLastIndex((byte) => (byte & 0xc0) !== 0x80);
      }
      held = bytes.subarray(end);
      return decodeLines(bytes.subarray(0, end));
    },
    end: () => decodeLines(held),
  };
}

/** With no mark, UTF-16 shows in the zero half of its ASCII characters; under a banner of blocks, only of its line ends. */
function looksLikeUtf16(sample: Buffer, zeroHalf: 0 | 1): boolean {
  const isLineEnd = (byte: number): boolean => byte === LINE_FEED || byte === CARRIAGE_RETURN;
  const ascii = sample.filter((byte, index) => byte !== 0 && index % 2 !== zeroHalf && sample[index ^ 1] === 0);
  return ascii.length > sample.length / 4 || ascii.filter(isLineEnd).length > sample.filter(isLineEnd).length / 2;
}

function wideEncodingOf(sample: Buffer): 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be' | undefined {
  const start = sample.toString('hex', 0, 4);
  if (start === 'fffe0000') return 'utf-32le';
  if (start === '0000feff') return 'utf-32be';
  if (start.startsWith('fffe')) return 'utf-16le';
  if (start.startsWith('feff')) return 'utf-16be';
  return (['utf-16le', 'utf-16be'] as const).find((encoding) =>
    looksLikeUtf16(sample, encoding === 'utf-16le' ? 1 : 0),
  );
}

function decoderFor(sample: Buffer, { allowsMarkup }: DecodeOptions): Decoder {
  const wide = wideEncodingOf(sample);
  const start = iconv.decode(sample, wide ?? 'utf8');
  if (start.split('\0').length > 8) throw new ExplainedError('this is not a text file');
  if (!allowsMarkup && WEB_PAGE.test(start)) throw new ExplainedError('this is a web page (HTML), not data');
  return wide ? iconv.getDecoder(wide) : singleByteDecoder();
}

/** UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark. */
export async function* decodeText(bytes: AsyncIterable<Buffer>, options: DecodeOptions = {}): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let sample: Buffer = Buffer.alloc(0);
  const begin = (): string => {
    decoder = decoderFor(sample.subarray(0, SAMPLE_BYTES), options);
    return decoder.write(sample.subarray(sample.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0));
  };

  for await (const chunk of bytes) {
    if (decoder) {
      yield decoder.write(chunk);
      continue;
    }
    sample = Buffer.concat([sample, chunk]);
    if (sample.length >= SAMPLE_BYTES) yield begin();
  }
  if (sample.length === 0) throw new ExplainedError('the file is empty');
  if (!decoder) yield begin();
  yield (decoder as Decoder | undefined)?.end() ?? '';
}
