import { createReadStream, type Stats } from 'node:fs';
import { lstat, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { digest } from '../crypto/tokens.ts';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';
import { type InputFile, isClutter, type Meter, printable, segmentsBelow } from './input-file.ts';
import { isOfficeDocument, meterFor, type Unpacked, unpack } from './unpack.ts';

const MAX_FILES_IN_A_FOLDER = 200_000;

interface DiskEntry {
  path: string;
  name: string;
  size: number;
  modifiedAt: number;
}

export interface Input extends Unpacked {
  /** Whether the path was one file, and not a folder or a zip of files. */
  isSingle: boolean;
  meter: Meter;
}

const entryOf = (path: string, name: string, { size, mtimeMs }: Stats): DiskEntry => ({
  path,
  name,
  size,
  modifiedAt: mtimeMs,
});

/** In a fixed order, and without following links. */
async function listFolder(folder: string, prefix: string, entries: DiskEntry[]): Promise<void> {
  for (const child of (await readdir(folder)).sort()) {
    const [path, name] = [join(folder, child), prefix + printable(child)];
    const facts = await lstat(path);
    if (facts.isDirectory() && !child.startsWith('.')) await listFolder(path, `${name}/`, entries);
    if (facts.isFile() && facts.size > 0 && !isClutter(name)) entries.push(entryOf(path, name, facts));
    if (entries.length > MAX_FILES_IN_A_FOLDER)
      throw new ExplainedError(`the folder has over ${MAX_FILES_IN_A_FOLDER} files; import it in parts`);
  }
}

async function list(path: string): Promise<{ entries: DiskEntry[]; isFolder: boolean; size: number }> {
  try {
    const facts = await stat(path);
    const entries: DiskEntry[] = [];
    if (facts.isDirectory()) await listFolder(path, '', entries);
    else if (facts.isFile()) entries.push(entryOf(path, basename(path), facts));
    else throw new Error('neither a file nor a folder');
    return { entries, isFolder: facts.isDirectory(), size: entries.reduce((sum, entry) => sum + entry.size, 0) };
  } catch (error) {
    throw new ExplainedError(`${path}: ${codeOf(error) === 'ENOENT' ? 'no such file' : messageOf(error)}`);
  }
}

/** `version` changes when the file, or any file in the folder, does. */
export async function measureInput(path: string): Promise<{ size: number; version: string }> {
  const { entries, size } = await list(path);
  return { size, version: digest(entries) };
}

function diskFile({ path, name, size }: DiskEntry, meter: Meter): InputFile {
  return {
    name,
    size,
    path,
    depth: 0,
    meter,
    async *bytes() {
      for await (const chunk of createReadStream(path, { highWaterMark: 32 * 1024 })) {
        meter.bytesRead += chunk.length;
        yield chunk;
      }
    },
    async beside(relativePath) {
      const segments = segmentsBelow(relativePath) ?? [];
      let [found, facts]: [string, Stats | undefined] = [dirname(path), undefined];
      for (const segment of segments) {
        found = join(found, segment);
        facts = await lstat(found).catch(() => undefined);
        if (!facts || facts.isSymbolicLink()) return undefined;
      }
      return facts?.isFile()
        ? diskFile(entryOf(found, posix.join(posix.dirname(name), ...segments), facts), meter)
        : undefined;
    },
  };
}

/** The files of a folder or an archive, or else the one file, under the name `label`. */
export async function openInput(path: string, label = path): Promise<Input> {
  const { entries, isFolder, size } = await list(path);
  const meter = meterFor(size);
  const files = entries.map((entry) => diskFile(isFolder ? entry : { ...entry, name: basename(label) }, meter));
  const [first] = files;
  if (!first) throw new ExplainedError('the folder has no files in it');
  const asGiven = { files, meter, isSingle: !isFolder, [Symbol.dispose]: () => {} };

  const unpacked = isFolder ? undefined : await unpack(first, '');
  if (!unpacked) return asGiven;
  if (unpacked.files.length > 0 && !isOfficeDocument(unpacked, ''))
    return { ...unpacked, meter, isSingle: unpacked.files[0]?.size === undefined };
  unpacked[Symbol.dispose]();
  if (unpacked.files.length === 0) throw new ExplainedError('the archive has no files in it');
  return asGiven;
}
