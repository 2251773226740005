import { posix } from 'node:path';
import type { InputFile } from '#platform/files/input-file.ts';
import {
  ARCHIVE_NAME,
  type Folder,
  filesBelow,
  isBrowserFolder,
  isCookieFile,
  isPasswordsFile,
  isSystemFile,
  treeOf,
} from './folders.ts';

/** What stealers take, and what checkers derive from it. Each kind is one sign. */
const LOOT = [
  /^auto[ _]?fills?(\.txt)?$/i,
  /^(wallets?|cc|credit[ _]?cards?)(\.txt)?$/i,
  /^(discord|google[ _]?(accounts|tokens?)|restore|(discord[ _]?)?tokens?\.txt)$/i,
  /^((file[ _]?)?grabber|brute\.txt|domain[ _]?detects?\.txt)$/i,
];

/** By names alone. Any one of these is also found in other archives. */
function isLog({ files, folders }: Folder): boolean {
  const names = [...folders.keys(), ...files.map(({ name }) => posix.basename(name))];
  const signs = [
    files.some(isSystemFile),
    files.some(isPasswordsFile),
    files.some(isCookieFile) || folders.values().some(isBrowserFolder),
    ...LOOT.map((kind) => names.some((name) => kind.test(name))),
  ];
  return signs.filter(Boolean).length >= 2;
}

const logsBelow = (folder: Folder): Folder[] =>
  isLog(folder) ? [folder] : [...folder.folders.values()].flatMap(logsBelow);
const allBelow = ({ files, folders }: Folder): InputFile[] => files.concat([...folders.values()].flatMap(allBelow));

/** `closed` holds cookies, tokens, forms, wallets or the victim's documents, and must not be opened. */
type Part = 'passwords' | 'archive' | 'closed';

/** Those of an archive's files that belong to a stealer log, and what each is to it. */
export function partsOfLogs(files: InputFile[]): Map<InputFile, Part> {
  const parts = new Map<InputFile, Part>();
  for (const log of logsBelow(treeOf(files, ''))) {
    for (const file of allBelow(log)) parts.set(file, 'closed');
    for (const file of filesBelow(log)) {
      if (isPasswordsFile(file)) parts.set(file, 'passwords');
      else if (ARCHIVE_NAME.test(file.name)) parts.set(file, 'archive');
    }
  }
  return parts;
}
