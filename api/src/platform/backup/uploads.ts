// Uploads that wait in the data folder for a worker to import them.
import { appendFile, type FileHandle, open, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../errors.ts';
import { scratchFolder } from '../files/scratch.ts';
import { damaged, type Entry } from './archive.ts';
import { PART_BYTES, type Totals } from './contents.ts';

const PLAIN_NAME = /^\w[\w.-]*$/;

/** Opens the files now, so that they can still be read after they have been deleted. */
export async function uploadEntries(
  dataDir: string,
  held: AsyncDisposableStack,
  totals: Totals,
): Promise<AsyncIterable<Entry>> {
  const folder = scratchFolder(dataDir);
  const handles = new Map<string, FileHandle>();

  async function openNewFiles(): Promise<void> {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (!entry.isFile() || !PLAIN_NAME.test(entry.name) || handles.has(entry.name)) continue;
      try {
        handles.set(entry.name, held.use(await open(path.join(folder, entry.name))));
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') throw error;
      }
    }
  }

  async function* entries(): AsyncGenerator<Entry> {
    // One may have arrived just before the snapshot.
    await openNewFiles();
    for (const [name, handle] of handles) {
      totals.files.push(path.join(folder, name));
      for (let number = 1, isMore = true; isMore; number++) {
        const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(PART_BYTES));
        yield { name: `files/${name}/${number}`, content: buffer.subarray(0, bytesRead) };
        isMore = bytesRead > 0;
      }
    }
  }

  await openNewFiles();
  return entries();
}

export async function restoreUploadPart(dataDir: string, { name, content }: Entry, totals: Totals): Promise<void> {
  const [, fileName = '', number] = name.split('/');
  if (!PLAIN_NAME.test(fileName)) throw damaged('a file has a bad name');
  const file = path.join(scratchFolder(dataDir), fileName);
  if (number === '1') {
    totals.files.push(file);
    await rm(file, { force: true });
  }
  await appendFile(file, content, { mode: 0o600, flush: true });
}
