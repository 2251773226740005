import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';

/** Downloads and uploads wait here, inside the private data folder, until they have been read. */
export function scratchFolder(dataDir: string): string {
  const folder = path.join(dataDir, 'incoming');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A path to write to. With `await using`, the file is deleted at the end of the block. */
export function scratchFile(dataDir: string): { path: string } & AsyncDisposable {
  const file = path.join(scratchFolder(dataDir), randomUUID());
  return { path: file, [Symbol.asyncDispose]: () => rm(file, { force: true, recursive: true }) };
}

/** Clears what a crash left behind. */
export async function removeScratchFiles(dataDir: string, olderThan: Date, spared: string[]): Promise<void> {
  const folder = scratchFolder(dataDir);
  for (const name of await readdir(folder)) {
    const file = path.join(folder, name);
    const facts = await stat(file).catch(() => undefined);
    if (facts && facts.mtime < olderThan && !spared.includes(name)) await rm(file, { force: true, recursive: true });
  }
}
