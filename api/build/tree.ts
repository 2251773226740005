import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));
/** Laid out like the project, so that every relative path and `#` import in the code still holds. */
export const DIST = path.join(PROJECT, 'dist');

/** Relative to the project. */
export function filesUnder(folder: string): string[] {
  return readdirSync(path.join(PROJECT, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.ronda-'))
    .map((entry) => path.relative(PROJECT, path.join(entry.parentPath, entry.name)));
}

export function writeToDist(file: string, content: string | Buffer): void {
  mkdirSync(path.dirname(path.join(DIST, file)), { recursive: true });
  writeFileSync(path.join(DIST, file), content);
}
