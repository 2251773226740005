import { z } from 'zod';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { chunksOf } from '#platform/db/sql.ts';
import { ExplainedError, inFile } from '#platform/errors.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { textOf } from '#platform/files/text-of.ts';
import { unpackedFiles } from '#platform/files/unpack.ts';
import { HOUR } from '#platform/time.ts';
import { isWebAddress } from '../threat-lists/addresses.ts';
import { readWholeJson } from '../threat-lists/json.ts';
import { ROWS_PER_PART } from '../threat-lists/rows.ts';
import { mispEvent, parseEvent } from './event.ts';
import { fetchChangedEvents, manifest } from './manifest.ts';

const wrapped = z.object({ Event: mispEvent }).transform(({ Event }) => Event);
const events = z.union([
  wrapped.transform((event) => [event]),
  z.object({ response: z.array(wrapped) }).transform(({ response }) => response),
  z.array(wrapped).min(1),
]);

function* parseEvents(document: unknown, file: string): Generator<Parsed> {
  const found = events.safeParse(document).data;
  if (!found) throw new ExplainedError('expected a MISP event, or an export of events');
  for (const { items, rejections } of found.map(parseEvent)) {
    for (const part of chunksOf(items, ROWS_PER_PART)) yield { items: part, rejections: [], file };
    yield { items: [], rejections, file };
  }
}

async function* readEach(files: AsyncIterable<InputFile>): AsyncGenerator<Parsed> {
  for await (const file of files) {
    try {
      yield* parseEvents(await readWholeJson(textOf(file)), file.name);
    } catch (error) {
      throw inFile(file.name, error);
    }
  }
}

/** A feed's folder also holds its manifest, a table of hashes and signatures. */
async function* eventsAmong(files: InputFile[]): AsyncGenerator<InputFile> {
  let count = 0;
  for await (const file of unpackedFiles(files)) {
    if (!/\.json$/i.test(file.name) || /(^|\/)manifest\.json$/i.test(file.name)) continue;
    count++;
    yield file;
  }
  if (count === 0) throw new ExplainedError('there is no MISP event in it');
}

async function* eventsBeside(listing: InputFile, uuids: string[]): AsyncGenerator<InputFile> {
  for (const uuid of uuids) {
    const file = await listing.beside(`${uuid}.json`);
    if (!file) throw new ExplainedError(`the manifest lists ${uuid}.json, which is not beside it`);
    yield file;
  }
}

async function* read(files: InputFile[]): AsyncGenerator<Parsed> {
  if (files.length > 1) return yield* readEach(eventsAmong(files));
  for await (const file of unpackedFiles(files)) {
    const document = await readWholeJson(textOf(file));
    const uuids = Object.keys(manifest.safeParse(document).data ?? {});
    yield* uuids.length > 0 ? readEach(eventsBeside(file, uuids)) : parseEvents(document, file.name);
  }
}

export const source: Source = {
  id: 'misp',
  title: 'MISP',
  module: import.meta.url,
  yields: 'threat',
  read,
  feed: {
    targets: { example: 'https://misp.example.org/feed/', isValid: isWebAddress },
    interval: 6 * HOUR,
    isStrict: true,
    licence: 'MISP feed',
    fetch: fetchChangedEvents,
  },
};
