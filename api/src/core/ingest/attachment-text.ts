import { decodeText } from '#platform/files/decode.ts';
import { decodePage, htmlText } from '#platform/files/html-text.ts';
import { type InputFile, readStart } from '#platform/files/input-file.ts';
import { memoryFile } from '#platform/files/memory-file.ts';
import { officeLines } from '#platform/files/office-text.ts';
import { textOf } from '#platform/files/text-of.ts';
import { unpack } from '#platform/files/unpack.ts';
import type { Credential } from '../intel/credential.ts';
import { classify } from './attachment-type.ts';
import { sanitise } from './sanitise.ts';
import { partsOfLogs } from './stealer-log/find-logs.ts';
import { readPasswords } from './stealer-log/passwords-file.ts';

/** Of a file that has to be held in memory. Plain text and archives are streamed, and may be larger. */
export const MAX_WHOLE_BYTES = 10 * 2 ** 20;
const MAX_OFFICE_PART_BYTES = 32 * 2 ** 20;
const PIECE_LENGTH = 2 ** 20;
const MAX_NESTING = 3;
const OFFICE_TEXT =
  /^(word\/(document|header|footer|comments|footnotes|endnotes)|xl\/(worksheets\/sheet|comments)|ppt\/(slides|notesSlides)\/[a-z]+|content)\d*\.xml$/i;

/**
 * `shown` is stored. `further` is the rest of a long text, read for its credentials. `hidden` is what only the
 * original would give away, such as markup. `unread` stands for something that could not be opened. `log` stands
 * for part of a stealer log, of which only `credentials` are kept.
 */
export interface Passage {
  role: 'shown' | 'further' | 'hidden' | 'unread' | 'log';
  text: string;
  credentials?: Credential[];
}

const UNREAD: Passage = { role: 'unread', text: '' };
const shown = (text: string): Passage => ({ role: 'shown', text });

function tableHeaderOf(text: string): string {
  const line = /^.{1,2000}[\r\n]/.exec(text)?.[0] ?? '';
  return /pass|pwd|sandi|hash/i.test(line) && !sanitise(line).wasMasked ? line : '';
}

/**
 * Cut at an empty line if there is one, so that a login stays with its password, and else at a line's end.
 * Each piece of a table begins with its header.
 */
async function* inPieces(
  chunks: AsyncIterable<string> | Iterable<string>,
  firstRole: 'shown' | 'hidden' = 'shown',
): AsyncGenerator<Passage> {
  let role: Passage['role'] = firstRole;
  let held = '';
  let header: string | undefined;
  for await (const chunk of chunks) {
    for (held += chunk; held.length > PIECE_LENGTH; role = role === 'shown' ? 'further' : role) {
      const piece = held.slice(0, PIECE_LENGTH);
      const ends = ['\n\n', '\n\r\n', '\n', '\r', ' '].map((end) => piece.lastIndexOf(end) + 1);
      const end = ends.find((index) => index > PIECE_LENGTH / 2) ?? PIECE_LENGTH;
      yield { role, text: held.slice(0, end) };
      header ??= tableHeaderOf(piece);
      held = header + held.slice(end);
    }
  }
  yield { role, text: held };
}

async function* pagePassages(html: string): AsyncGenerator<Passage> {
  const { title, text } = htmlText(html);
  yield* inPieces([title ? `${title}\n` : '', text]);
  yield* inPieces([html], 'hidden');
}

async function* mailPassages(content: Buffer, nesting: number): AsyncGenerator<Passage> {
  const { simpleParser } = await import('mailparser');
  const options = { skipHtmlToText: true, skipTextToHtml: true, skipTextLinks: true, keepCidLinks: true };
  // Each part names its own charset, so only a file that was saved again as UTF-16 is decoded first.
  const source = content.subarray(0, 4).includes(0) ? Buffer.from(await decodePage(content)) : content;
  const raw = source.toString('latin1').replace(/^\xef\xbb\xbf/, '');
  for (const one of raw.startsWith('From ') ? raw.split(/(?<=\n\r?\n)(?=From \S)/) : [raw]) {
    const { from, to, cc, subject, text, html, attachments } = await simpleParser(Buffer.from(one, 'latin1'), options);
    const people = [from, to, cc].flatMap((addresses) => addresses ?? []).map((addresses) => addresses.text);
    yield* inPieces([[...people, subject, text].filter(Boolean).join('\n')]);
    if (html) yield* pagePassages(html);
    for (const { filename = '', content } of attachments) {
      yield shown(filename);
      yield* passagesOf(memoryFile(filename, content), nesting + 1);
    }
  }
  yield* inPieces([raw], 'hidden');
}

async function* officePassages(parts: InputFile[], nesting: number): AsyncGenerator<Passage> {
  const isSharedStrings = ({ name }: InputFile): boolean => name === 'xl/sharedStrings.xml';
  let sharedStrings: string[] = [];
  for (const part of parts.toSorted((a, b) => Number(isSharedStrings(b)) - Number(isSharedStrings(a)))) {
    if (!part.name.endsWith('.xml')) {
      const isEmbedded = part.name.includes('/embeddings/');
      for await (const passage of passagesOf(part, nesting + 1))
        yield isEmbedded || passage.role === 'unread' ? passage : { ...passage, role: 'hidden' };
      continue;
    }
    const { content, isWhole } = await readStart(part, MAX_OFFICE_PART_BYTES);
    const lines = officeLines(await decodePage(content), sharedStrings);
    const all = isSharedStrings(part) ? [...lines] : undefined;
    const ended = (all?.values() ?? lines).map((line) => `${line}\n`);
    yield* inPieces(ended, OFFICE_TEXT.test(part.name) ? 'shown' : 'hidden');
    sharedStrings = all ?? sharedStrings;
    if (!isWhole) yield UNREAD;
  }
}

async function* loginPassages(file: InputFile, nesting: number): AsyncGenerator<Passage> {
  let hasBlocks = false;
  try {
    for await (const entries of readPasswords(textOf(file))) {
      hasBlocks ||= entries.length > 0;
      const credentials = entries.map(({ result }) => result).filter((result) => typeof result === 'object');
      yield { role: 'log', text: '', credentials };
    }
  } catch {
    return yield UNREAD;
  }
  if (hasBlocks) return;
  for await (const { role, text } of passagesOf(file, nesting))
    yield { role: role === 'shown' ? 'further' : role, text };
}

async function* archivePassages(members: InputFile[], nesting: number): AsyncGenerator<Passage> {
  const parts = partsOfLogs(members);
  if (parts.size > 0) yield { role: 'log', text: '', credentials: [] };
  for (const member of members) {
    if (member.size !== undefined) yield shown(member.name);
    const part = parts.get(member);
    if (part === undefined) yield* passagesOf(member, nesting + 1);
    if (part === 'passwords') yield* loginPassages(member, nesting + 1);
    if (part === 'archive')
      for await (const passage of passagesOf(member, nesting + 1)) if (passage.role === 'log') yield passage;
  }
}

async function* readPassages(file: InputFile, nesting: number): AsyncGenerator<Passage> {
  const { content, isWhole } = await readStart(file, MAX_WHOLE_BYTES);
  if (content.length === 0) return;
  const { type, form } = await classify(content);
  if (form === 'text')
    return yield* inPieces(
      decodeText(isWhole ? memoryFile('', content).bytes() : file.bytes(), { allowsMarkup: true }),
    );
  if (form !== 'binary') {
    yield* form === 'html' ? pagePassages(await decodePage(content)) : mailPassages(content, nesting);
    if (!isWhole) yield UNREAD;
    return;
  }

  using unpacked = type === 'executable' ? undefined : await unpack(file, '');
  const members = unpacked?.files ?? [];
  const unpackedSize = members.reduce((sum, { size = 0 }) => sum + size, 0);
  if (unpackedSize > file.meter.allowance || (type === 'compressed' && !unpacked)) return yield UNREAD;
  if (members.some(({ name }) => name === '[Content_Types].xml' || name === 'META-INF/manifest.xml'))
    return yield* officePassages(members, nesting);
  yield* archivePassages(members, nesting);
  if (unpacked || !isWhole || type === 'image' || type === 'audio') return;
  // Of a form that is not understood, such as an old Word file, whatever is legible in its bytes.
  const legible =
    content
      .toString('latin1')
      .replaceAll('\0', '')
      .match(/[\t\n\r -~]{16,4096}/g) ?? [];
  yield* inPieces([legible.join('\n')], 'hidden');
}

/** All the text in a file, and in the files inside it, in the same order each time. It never fails. */
export async function* passagesOf(file: InputFile, nesting = 0): AsyncGenerator<Passage> {
  try {
    yield* nesting > MAX_NESTING ? [UNREAD] : readPassages(file, nesting);
  } catch {
    yield UNREAD;
  }
}
