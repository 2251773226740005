import { posix } from 'node:path';
import { brotliDecompressSync, inflateRawSync, unzipSync, zstdDecompressSync } from 'node:zlib';
import type { Parsed } from '#core/ingest/source.ts';
import { ExplainedError } from '#platform/errors.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { memoryFile } from '#platform/files/memory-file.ts';
import { parseTimestamp } from '#platform/time.ts';
import { type DocumentFacts, readDocument } from './document.ts';

const MAX_RECORD_BYTES = 32 * 2 ** 20;
const MAX_HEAD_BYTES = 2 ** 16;
/** What a crawler writes about its own work. */
const BOOKKEEPING = /^(dns|metadata|urn|whois):/i;

interface Payload {
  body: Buffer;
  contentType: string;
}

/** `warcio` misses the end of a header that falls in a chunk of a few bytes. */
async function* inLargeChunks(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes) {
    held = Buffer.concat([held, chunk]);
    if (held.length < 2 ** 14) continue;
    yield held.subarray(0, -8);
    held = held.subarray(-8);
  }
  yield held;
}

function decompress(body: Buffer, encoding: string): Buffer {
  const limit = { maxOutputLength: MAX_RECORD_BYTES };
  if (encoding === 'br') return brotliDecompressSync(body, limit);
  if (encoding === 'zstd') return zstdDecompressSync(body, limit);
  if (encoding === 'deflate') return (body[0] === 0x78 ? unzipSync : inflateRawSync)(body, limit);
  // Some crawlers store the decoded body and keep the header.
  return encoding.endsWith('gzip') && body[0] === 0x1f ? unzipSync(body, limit) : body;
}

/** Nothing for a redirect or an error. `warcio` would decompress with no limit, and does not know Brotli. */
async function payloadOf(response: Buffer): Promise<Payload | undefined> {
  const { AsyncIterReader } = await import('warcio');
  const start = response.toString('latin1', 0, MAX_HEAD_BYTES);
  const end = /\r?\n\r?\n/.exec(start);
  const status = /^HTTP\/\S+ (\d)/.exec(start)?.[1];
  if (!end || !status) throw new Error('not an HTTP response');
  if (status !== '2') return undefined;
  const head = start.slice(0, end.index).toLowerCase();
  const header = (name: string): string => new RegExp(`^${name}:(.*)`, 'm').exec(head)?.[1]?.trim() ?? '';
  let body = response.subarray(end.index + end[0].length);
  if (header('transfer-encoding').includes('chunked'))
    body = Buffer.from(await new AsyncIterReader([body], null, true).readFully());
  for (const encoding of header('content-encoding').split(',', 3).reverse()) body = decompress(body, encoding.trim());
  return { body, contentType: header('content-type') };
}

/** Reads to the end even of a record that is not wanted, because `warcio` never finishes skipping a cut-off one. */
async function blockOf(
  reader: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  length: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of reader) {
    size += chunk.length;
    if (length <= MAX_RECORD_BYTES) chunks.push(chunk);
  }
  if (size !== length) throw new ExplainedError('the WARC file is cut off');
  return length <= MAX_RECORD_BYTES ? Buffer.concat(chunks) : undefined;
}

export async function* readWarc(file: InputFile, facts: DocumentFacts): AsyncGenerator<Parsed> {
  const { AsyncIterReader, WARCParser } = await import('warcio');
  let position = 0;
  const rejected = (reason: string, field?: string): Parsed => ({
    items: [],
    rejections: [{ position, reason, field }],
  });
  const bytes = new AsyncIterReader(inLargeChunks(file.bytes()), null);
  for await (const record of new WARCParser(bytes, { parseHttp: false })) {
    position++;
    if (!/^WARC\/\d/.test(record.warcHeaders.statusline) || !/^\d+$/.test(record.warcHeader('Content-Length') ?? ''))
      throw new ExplainedError(`the WARC file is cut off or damaged at record ${position}`);
    const block = await blockOf(record.reader, record.warcContentLength);
    const { warcType, warcTargetURI, warcDate, warcContentType } = record;
    if (!['response', 'resource'].includes(warcType) || BOOKKEEPING.test(warcTargetURI ?? '')) continue;

    const [url, date] = [URL.parse(warcTargetURI ?? ''), parseTimestamp(warcDate ?? '')];
    if (!url || !date) {
      yield rejected('bad_field', url ? 'WARC-Date' : 'WARC-Target-URI');
      continue;
    }
    const isHttp = warcType === 'response' && url.protocol.startsWith('http');
    const asStored = block && { body: block, contentType: warcContentType ?? '' };
    const payload = block && isHttp ? await payloadOf(block).catch(() => null) : (asStored ?? null);
    if (payload === null) yield rejected('response_unread');
    if (!payload?.body.length) continue;
    const fileName = posix.basename(url.pathname) || url.hostname;
    const seen = { ...facts, url: url.href, date, fileName, contentType: payload.contentType };
    yield* readDocument(memoryFile(fileName, payload.body), seen, position);
  }
}
