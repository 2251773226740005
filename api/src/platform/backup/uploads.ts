// Uploads that wait in the data folder for a worker to import them. They hold passwords, so a backup has them sealed.
import { appendFile, type FileHandle, open, rm } from 'node:fs/promises';
import path from 'node:path';
import { awaitedFiles } from '../cluster/shared-files.ts';
import type { Context } from '../context.ts';
import { codeOf } from '../errors.ts';
import { scratchFolder } from '../files/scratch.ts';
import { damaged, type Entry } from './archive.ts';
import { PART_BYTES } from './contents.ts';

const PLAIN_NAME = /^\w[\w.-]*$/;

/** By name. An open file can still be read after its import has deleted it. */
export type OpenUploads = Map<string, FileHandle>;

export async function openUploads(
  { db, settings }: Context,
  uploads: OpenUploads,
  held: AsyncDisposableStack,
): Promise<void> {
  // On MySQL they are in a table.
  if (settings.databaseUrl) return;
  for (const name of await awaitedFiles(db)) {
    if (uploads.has(name)) continue;
    try {
      uploads.set(name, held.use(await open(path.join(scratchFolder(settings.dataDir), name))));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

export async function* uploadEntries({ vault }: Context, uploads: OpenUploads): AsyncGenerator<Entry> {
  for (const [name, handle] of uploads)
    for (let number = 1, isMore = true; isMore; number++) {
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(PART_BYTES));
      yield { name: `files/${name}/${number}`, content: vault.seal(buffer.subarray(0, bytesRead)) };
      isMore = bytesRead > 0;
    }
}

/** Adds the file to `files` at its first part. */
export async function restoreUploadPart(dataDir: string, { name, content }: Entry, files: Set<string>): Promise<void> {
  const [, fileName = ''] = name.split('/');
  if (!PLAIN_NAME.test(fileName)) throw damaged('a file has a bad name');
  const file = path.join(scratchFolder(dataDir), fileName);
  if (!files.has(file)) await rm(file, { force: true });
  files.add(file);
  await appendFile(file, content, { mode: 0o600, flush: true });
}
