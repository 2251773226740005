import { posix } from 'node:path';
import type { InputFile } from '#platform/files/input-file.ts';

export const ARCHIVE_NAME = /\.(zip|gz|tgz|tar|rar|7z)$/i;
const SYSTEM_FILE = /^_?(user[ _]?info(rmation)?|system([ _]?info(rmation)?)?|info(rmation)?)\.txt$/i;
const PASSWORDS_FILE = /(^|[ _-])(all)?passwords?([ _(-].{0,80})?\.txt$/i;
const COOKIE_FILE = /(^cookies\/|cookies[^/]{0,80}$)/i;
const BROWSER_FOLDER =
  /^(cookies|passwords|logins|browsers?|(google[ _]?)?chrome|chromium|(microsoft[ _]?)?edge|(mozilla[ _]?)?firefox|opera([ _]?gx)?|brave|vivaldi|yandex)([ _[-]|$)/i;
/** The victim's own documents, cards, forms and wallets. A `passwords.txt` among them is not the malware's list. */
const PRIVATE_FOLDER =
  /^((file[ _]?)?grabber|(important |grabbed )?files|documents|desktop|downloads|wallets?|plugins|extensions|auto[ _]?fills?|cc|credit[ _]?cards?)$/i;

export interface Folder {
  name: string;
  files: InputFile[];
  folders: Map<string, Folder>;
}

const emptyFolder = (name: string): Folder => ({ name, files: [], folders: new Map() });

/** The files as a tree, below `prefix`. */
export function treeOf(files: InputFile[], prefix: string): Folder {
  const top = emptyFolder(posix.basename(prefix));
  for (const file of files) {
    let folder = top;
    for (const name of file.name.slice(prefix.length).split('/').slice(0, -1)) {
      const child = folder.folders.get(name) ?? emptyFolder(name);
      folder.folders.set(name, child);
      folder = child;
    }
    folder.files.push(file);
  }
  return top;
}

const nameAndFolder = ({ name }: InputFile): string => name.split('/').slice(-2).join('/');

export const isSystemFile = ({ name }: InputFile): boolean => SYSTEM_FILE.test(posix.basename(name));
export const isPasswordsFile = (file: InputFile): boolean =>
  PASSWORDS_FILE.test(posix.basename(file.name)) || /^(passwords|logins)\/.*\.txt$/i.test(nameAndFolder(file));
export const isUsualPasswordsFile = ({ name }: InputFile): boolean =>
  /^_?(all[ _]?)?passwords\.txt$/i.test(posix.basename(name));
export const isCookieFile = (file: InputFile): boolean =>
  /\.txt$/i.test(file.name) && COOKIE_FILE.test(nameAndFolder(file));
export const isBrowserFolder = ({ name }: Folder): boolean => BROWSER_FOLDER.test(name);
export const isPrivateFolder = ({ name }: Folder): boolean => PRIVATE_FOLDER.test(name);

export const hasSystemFile = (folder: Folder): boolean =>
  folder.files.some(isSystemFile) ||
  folder.folders.values().some((child) => !isPrivateFolder(child) && hasSystemFile(child));

export function filesBelow(folder: Folder): InputFile[] {
  const children = [...folder.folders.values()].filter((child) => !isPrivateFolder(child));
  return folder.files.concat(children.flatMap(filesBelow));
}
