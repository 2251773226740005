import { hash } from 'node:crypto';
import { type InputFile, readStart } from '#platform/files/input-file.ts';
import { memoryFile } from '#platform/files/memory-file.ts';
import { tidy } from '#platform/files/tidy.ts';
import { meterFor } from '#platform/files/unpack.ts';
import type { Credential } from '../intel/credential.ts';
import type { Attachment } from '../intel/kinds/collected.ts';
import type { Original } from '../intel/originals.ts';
import { MAX_WHOLE_BYTES, type Passage, passagesOf } from './attachment-text.ts';
import { classify, typeByName } from './attachment-type.ts';
import { type Sanitised, sanitise } from './sanitise.ts';

/** A file with more is read a second time, so that they are never all in memory. */
const MAX_HELD_CREDENTIALS = 2000;

export interface ReadAttachment {
  attachment: Attachment;
  original?: Original;
  dataClasses: string[];
  credentialCount: number;
  credentials: Iterable<Credential[]> | AsyncIterable<Credential[]>;
  /** Some of it is damaged, encrypted, too large or packed in a way that is not opened. */
  isPartlyUnread: boolean;
}

async function gpsOf(image: Buffer): Promise<Attachment['gps']> {
  const { default: exifr } = await import('exifr');
  const found = await exifr.gps(image).catch(() => undefined);
  if (!found) return undefined;
  const { latitude, longitude } = found;
  // A camera with no fix writes zeros.
  const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
  return isOnEarth ? { latitude, longitude } : undefined;
}

function sanitised({ text, credentials }: Passage): Sanitised {
  if (!credentials) return sanitise(tidy(text, text.length));
  const dataClasses = [
    credentials.some(({ isEmail }) => isEmail) && 'Email addresses',
    credentials.some(({ password }) => password) && 'Passwords',
  ].filter((name) => name !== false);
  return { text, credentials, dataClasses, wasMasked: true };
}

/** `copy` is the file with an allowance of its own, so that a bomb cannot use up that of the export around it. */
async function* credentialsIn(file: InputFile, copy: () => InputFile): AsyncGenerator<Credential[]> {
  const meter = { ...file.meter };
  for await (const passage of passagesOf(copy())) if (passage.role !== 'hidden') yield sanitised(passage).credentials;
  Object.assign(file.meter, meter);
}

async function readInto(read: ReadAttachment, file: InputFile, maxLength: number): Promise<void> {
  const { attachment } = read;
  const size = file.size ?? 0;
  if (file.depth > 0 && size > file.meter.allowance) throw new Error('built to exhaust its reader');
  const { content, isWhole } = await readStart(file, MAX_WHOLE_BYTES);
  const copy = (): InputFile =>
    isWhole ? memoryFile(file.name, content) : { ...file, depth: 0, meter: meterFor(size) };
  attachment.type = (await classify(content)).type;
  if (isWhole) attachment.size = content.length;
  if (attachment.type === 'image') attachment.gps = await gpsOf(content);

  const [dataClasses, held] = [new Set<string>(), [] as Credential[][]];
  let stored = '';
  for await (const passage of passagesOf(copy())) {
    const { role } = passage;
    const masked = sanitised(passage);
    attachment.wasMasked ||= masked.wasMasked;
    read.isPartlyUnread ||= role === 'unread';
    if (role === 'hidden') continue;
    if (role === 'shown' && masked.text && stored.length < maxLength) stored += `${masked.text}\n`;
    for (const name of masked.dataClasses) dataClasses.add(name);
    read.credentialCount += masked.credentials.length;
    if (read.credentialCount <= MAX_HELD_CREDENTIALS) held.push(masked.credentials);
  }
  attachment.text = tidy(stored, maxLength) || undefined;
  read.dataClasses = [...dataClasses];
  read.credentials = read.credentialCount <= MAX_HELD_CREDENTIALS ? held : credentialsIn(file, copy);
  if (isWhole && !attachment.wasMasked && !read.isPartlyUnread)
    read.original = { sha256: hash('sha256', content), content };
}

/** `name` is already masked. A file that cannot be read costs only itself. */
export async function readAttachment(
  name: string,
  file: InputFile | undefined,
  maxLength: number,
): Promise<ReadAttachment> {
  const read: ReadAttachment = {
    attachment: { name, type: typeByName(name), size: file?.size, wasMasked: false },
    dataClasses: [],
    credentialCount: 0,
    credentials: [],
    isPartlyUnread: false,
  };
  if (!file) return read;
  const { allowance } = file.meter;
  await readInto(read, file, maxLength).catch(() => (read.isPartlyUnread = true));
  // Many messages can refer to one file.
  file.meter.allowance = allowance;
  return read;
}
