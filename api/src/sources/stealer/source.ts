import type { Parsed, Source } from '#core/ingest/source.ts';
import {
  ARCHIVE_NAME,
  type Folder,
  filesBelow,
  hasSystemFile,
  isBrowserFolder,
  isCookieFile,
  isPasswordsFile,
  isPrivateFolder,
  isSystemFile,
  isUsualPasswordsFile,
  treeOf,
} from '#core/ingest/stealer-log/folders.ts';
import { ExplainedError } from '#platform/errors.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { otherFormatOf, textOf } from '#platform/files/text-of.ts';
import { isOfficeDocument, UnreadableArchiveError, unpack } from '#platform/files/unpack.ts';
import { isFaultOfFile, readLog, rejectedFile } from './read-log.ts';
import { describesMachine, type Facts, machineOf, readFacts } from './system-file.ts';

const TEXT_NAME = /(\.(txt|log|gz)|(^|\/)[^./]+)$/i;

/** Reads a file that is part of no log: an archive of logs, or a passwords file under any name. */
async function* readLooseFile(file: InputFile): AsyncGenerator<Parsed> {
  try {
    using unpacked = await unpack(file);
    const prefix = `${file.name}/`;
    if (unpacked) {
      if (!isOfficeDocument(unpacked, prefix)) yield* readFolder(treeOf(unpacked.files, prefix));
    } else if ((await otherFormatOf(file))?.endsWith('archive')) yield rejectedFile(file, 'other_archive');
    else if (ARCHIVE_NAME.test(file.name) && file.size !== undefined) yield rejectedFile(file, 'bad_archive');
    else if (TEXT_NAME.test(file.name)) yield* readAlone(file);
  } catch (error) {
    // A shallower archive is the one that this file is in.
    if (!(error instanceof UnreadableArchiveError) || error.depth < file.depth) throw error;
    yield rejectedFile(file, 'bad_archive');
  }
}

const readAlone = (file: InputFile): AsyncGenerator<Parsed> =>
  readLog({ folderName: '', facts: new Map(), passwordFiles: [file], cookieFiles: [] });

async function* findFacts(folder: Folder): AsyncGenerator<Parsed, Facts | undefined> {
  for (const file of folder.files.filter(isSystemFile)) {
    try {
      const facts = await readFacts(textOf(file));
      if (describesMachine(machineOf(facts))) return facts;
    } catch (error) {
      if (!isFaultOfFile(error)) throw error;
      yield rejectedFile(file, 'not_text');
    }
  }
  return undefined;
}

/** A folder is a log if it describes a machine, or has what browsers held. Any other may have logs inside. */
async function* readFolder(folder: Folder): AsyncGenerator<Parsed> {
  const facts = yield* findFacts(folder);
  const children = [...folder.folders.values()];
  const parts = new Set(
    children.filter((child) => (facts || isBrowserFolder(child)) && !isPrivateFolder(child) && !hasSystemFile(child)),
  );
  const files = folder.files.concat([...parts].flatMap(filesBelow));
  const [passwordFiles, cookieFiles] = [files.filter(isPasswordsFile), files.filter(isCookieFile)];

  // Files such as `budi passwords.txt` and `sari passwords.txt` are of different machines.
  const isLog =
    facts !== undefined || parts.size > 0 || cookieFiles.length > 0 || folder.files.some(isUsualPasswordsFile);
  if (isLog) yield* readLog({ folderName: folder.name, facts: facts ?? new Map(), passwordFiles, cookieFiles });
  for (const file of folder.files) {
    if (isLog ? ARCHIVE_NAME.test(file.name) : !isSystemFile(file)) yield* readLooseFile(file);
  }
  for (const child of children) {
    const isSkipped = parts.has(child) || (isLog && isPrivateFolder(child) && (facts || !hasSystemFile(child)));
    if (!isSkipped) yield* readFolder(child);
  }
}

async function* read(files: InputFile[]): AsyncGenerator<Parsed> {
  const [only, another] = files;
  const other = only && !another ? await otherFormatOf(only) : undefined;
  if (other?.endsWith('archive')) throw new ExplainedError(`this is ${other}; unpack it, and import the folder`);

  let hasLog = false;
  for await (const parsed of readFolder(treeOf(files, ''))) {
    hasLog ||= parsed.items.length > 0;
    yield parsed;
  }
  if (!hasLog)
    throw new ExplainedError(
      'no stealer log could be read: one has a system file, or a passwords file of labelled blocks',
    );
}

export const source: Source = {
  id: 'stealer',
  title: 'Stealer logs',
  module: import.meta.url,
  yields: 'credential',
  datasetKind: 'stealer',
  read,
};
