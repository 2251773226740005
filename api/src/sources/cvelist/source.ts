import { jsonListParser } from '#core/ingest/json-feed.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { ExplainedError } from '#platform/errors.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { textOf } from '#platform/files/text-of.ts';
import { unpackedFiles } from '#platform/files/unpack.ts';
import { HOUR } from '#platform/time.ts';
import { fetchChanges } from './fetch.ts';
import { cveRecord, toRecord } from './record.ts';

const parseList = jsonListParser({ row: cveRecord, toRecord });

/** A file is one record, or a list of them. */
async function* asList(text: AsyncIterable<string>): AsyncGenerator<string> {
  let isOneRecord: boolean | undefined;
  for await (const chunk of text) {
    if (isOneRecord === undefined && chunk.trim() !== '') {
      isOneRecord = chunk.trimStart().startsWith('{');
      if (isOneRecord) yield '[';
    }
    yield chunk;
  }
  if (isOneRecord) yield ']';
}

/** A copy of the list also holds its logs of changes and a README. */
const isRecordFile = ({ name }: InputFile): boolean =>
  /\.(json|gz|zip)$/i.test(name) && !/(^|\/)delta(Log)?\.json$/i.test(name);

async function* read(files: InputFile[]): AsyncGenerator<Parsed> {
  const faults: string[] = [];
  let hasRead = false;
  for await (const file of unpackedFiles(files)) {
    const isAlone = files.length === 1 && file.name === files[0]?.name;
    if (!isAlone && !isRecordFile(file)) continue;
    hasRead = true;
    try {
      for await (const parsed of parseList(asList(textOf(file)))) yield { ...parsed, file: file.name };
    } catch (error) {
      // One damaged file among thousands fails the import, but only after the others are stored.
      if (isAlone || !(error instanceof ExplainedError)) throw error;
      faults.push(`${file.name}: ${error.message}`);
    }
  }
  if (!hasRead) throw new ExplainedError('there is no CVE record (.json) in it');
  const more = faults.length > 1 ? `; and ${faults.length - 1} more could not be read` : '';
  if (faults.length > 0) throw new ExplainedError(faults[0] + more);
}

export const source: Source = {
  id: 'cvelist',
  title: 'CVE List',
  module: import.meta.url,
  yields: 'cve',
  read,
  feed: {
    url: 'https://raw.githubusercontent.com/CVEProject/cvelistV5/main/cves/deltaLog.json',
    interval: HOUR,
    requestGap: 100,
    isStrict: true,
    licence: 'CVE Terms of Use',
    homepage: 'https://www.cve.org/Legal/TermsOfUse',
    fetch: fetchChanges,
  },
};
