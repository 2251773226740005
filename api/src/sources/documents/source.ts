import { posix } from 'node:path';
import { type Classed, classify } from '#core/ingest/attachment-type.ts';
import { pageItems } from '#core/ingest/collected-items.ts';
import type { Parsed, ReadOptions, Source } from '#core/ingest/source.ts';
import { partsOfLogs } from '#core/ingest/stealer-log/find-logs.ts';
import { ExplainedError, inFile } from '#platform/errors.ts';
import { type InputFile, readStart } from '#platform/files/input-file.ts';
import { isOfficeDocument, unpack } from '#platform/files/unpack.ts';
import { readDocument } from './document.ts';
import { attachedNames, isJsonLines, readJsonLines } from './json-lines.ts';
import { readWarc } from './warc.ts';

const SAMPLE_BYTES = 2 ** 16;

/** A look that counts neither as progress nor against the allowance. */
async function unmetered<Result>({ meter }: InputFile, look: () => Promise<Result>): Promise<Result> {
  const before = { ...meter };
  return look().finally(() => Object.assign(meter, before));
}

async function formOf(file: InputFile): Promise<Classed & { isWarc: boolean; isEmpty: boolean }> {
  const { content, isWhole } = await unmetered(file, () => readStart(file, SAMPLE_BYTES));
  const classed = await classify(content);
  const isEmpty = isWhole && classed.form === 'text' && classed.sample.trim() === '' && content.length < 8192;
  return { ...classed, isEmpty, isWarc: /^WARC\/\d\.\d+\r?\n/.test(content.toString('latin1', 0, 16)) };
}

/** The files that JSON Lines records attach, which are not documents of their own. */
async function attachedAmong(files: InputFile[], names = new Set<string>()): Promise<Set<string>> {
  for (const file of files) {
    const look = async (): Promise<void> => {
      const { type, form, sample } = await formOf(file);
      if (form === 'text' && isJsonLines(sample)) for await (const name of attachedNames(file)) names.add(name);
      if (type !== 'compressed' || !file.name.endsWith('.gz')) return;
      using unpacked = await unpack(file);
      await attachedAmong(unpacked?.files ?? [], names);
    };
    // A fault is reported when the file's turn comes.
    await unmetered(file, look).catch(() => {});
  }
  return names;
}

async function* readOne(file: InputFile, options: ReadOptions, isAlone: boolean): AsyncGenerator<Parsed> {
  const baseName = posix.basename(file.name);
  const fileName = file.size === undefined ? baseName.replace(/\.gz$/i, '') : baseName;
  const facts = { fileName, isUnderground: options.isUnderground };
  const start = await (isAlone ? formOf(file) : formOf(file).catch(() => undefined));
  if (!start) return yield* pageItems({ ...facts, title: fileName, text: '', attachments: [{ name: fileName, file }] });
  const { type, form, sample, isWarc, isEmpty } = start;

  // An archive that cannot be opened is kept as an attachment, which says so.
  using unpacked = type === 'compressed' ? await unpack(file).catch(() => undefined) : undefined;
  if (unpacked && !isOfficeDocument(unpacked, `${file.name}/`)) return yield* read(unpacked.files, options, false);
  if (isWarc) return yield* readWarc(file, facts);
  if (form === 'text' && isJsonLines(sample)) return yield* readJsonLines(file, facts);

  // As plain text, its escaped line ends would hide credential lines from the masking.
  const isOtherJson = /^\s*[[{]\s*["{]/.test(sample) && /"(text|html)"\s*:/.test(sample);
  if (!isEmpty && !isOtherJson) return yield* readDocument(file, facts);
  if (!isAlone)
    return yield { items: [], rejections: [{ position: 0, reason: isEmpty ? 'no_text' : 'not_json_lines' }] };
  throw new ExplainedError(
    isEmpty ? 'the file is empty' : 'this is JSON, but not JSON Lines: put one record on each line',
  );
}

async function* read(files: InputFile[], options: ReadOptions, isTop = true): AsyncGenerator<Parsed> {
  const attached = await attachedAmong(files.length > 1 ? files : []);
  // Every organisation could read a log's cookies, forms and tokens as pages.
  const inLogs = partsOfLogs(files);
  for (const file of files.filter(({ name }) => !attached.has(name))) {
    if (inLogs.has(file)) {
      yield { file: file.name, items: [], rejections: [{ position: 0, reason: 'stealer_log' }] };
      continue;
    }
    try {
      for await (const parsed of readOne(file, options, isTop && files.length === 1))
        yield { file: file.name, ...parsed };
    } catch (error) {
      throw files.length > 1 ? inFile(file.name, error) : error;
    }
  }
}

export const source: Source = {
  id: 'documents',
  title: 'Documents',
  module: import.meta.url,
  yields: 'page',
  settings: ['underground', 'originals'],
  read,
};
