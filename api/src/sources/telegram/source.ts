import { posix } from 'node:path';
import { classify } from '#core/ingest/attachment-type.ts';
import { messageItems } from '#core/ingest/collected-items.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { ExplainedError, inFile } from '#platform/errors.ts';
import { type InputFile, readStart } from '#platform/files/input-file.ts';
import { type JsonItems, readJsonLists } from '#platform/files/json-array.ts';
import { textOf } from '#platform/files/text-of.ts';
import { unpack } from '#platform/files/unpack.ts';
import { entry, toMessage } from './entry.ts';

const LISTS = [['messages'], ['chats', 'list', '*', 'messages'], ['left_chats', 'list', '*', 'messages']];
const IS_HTML = 'this is an HTML export; in Telegram Desktop, export again with the format "Machine-readable JSON"';

const listsOf = (file: InputFile): AsyncGenerator<JsonItems> => readJsonLists(textOf(file), LISTS);
const startOf = async (file: InputFile): ReturnType<typeof classify> => classify((await readStart(file, 8192)).content);

/** Telegram names a chat before its messages. A file whose keys were sorted has to be read once more for that. */
async function chatsOf(file: InputFile): Promise<Map<string, string>[]> {
  const [meter, chats] = [{ ...file.meter }, [] as Map<string, string>[]];
  for await (const { list, siblings } of listsOf(file)) chats[list] = siblings;
  Object.assign(file.meter, meter);
  return chats;
}

async function* readExport(file: InputFile): AsyncGenerator<Parsed> {
  if ((await startOf(file)).form === 'html') throw new ExplainedError(IS_HTML);
  let chats: Map<string, string>[] | undefined;
  let [position, isFound] = [0, false];
  for await (const { items, list, heading } of listsOf(file)) {
    isFound = true;
    if (!heading.has('type') || !heading.has('id')) chats ??= await chatsOf(file);
    for (const value of items) {
      position++;
      const { data: row, error } = entry.safeParse(value);
      const date = row?.date_unixtime ?? row?.date;
      if (row && date) {
        const message = await toMessage(row, date, chats?.[list] ?? heading, file);
        if (message) yield* messageItems(message, position);
        continue;
      }
      const field = row ? 'date' : error.issues[0]?.path[0]?.toString();
      yield {
        items: [],
        rejections: [field ? { position, reason: 'bad_field', field } : { position, reason: 'not_a_record' }],
      };
    }
  }
  if (!isFound) throw new ExplainedError('expected a Telegram export, with a "messages" list or chats that have one');
}

/** The rest are attachments. So is an export that someone sent in a chat, which is in another's `files` folder. */
async function exportsAmong(files: InputFile[]): Promise<InputFile[]> {
  const found: InputFile[] = [];
  for (const file of files.filter(({ name }) => /\.json$/i.test(name))) {
    const isNamed = posix.basename(file.name) === 'result.json';
    if (isNamed || /"(messages|chats|personal_information)"\s*:/.test((await startOf(file)).sample)) found.push(file);
  }
  const folders = new Set(found.map(({ name }) => posix.dirname(name)));
  return found.filter(({ name }) => {
    const owner = /^(?:(.*?)\/)??(?:chats\/chat_\d+\/)?files\/[^/]+$/.exec(name);
    return !owner || !folders.has(owner[1] ?? '.');
  });
}

async function* read(files: InputFile[]): AsyncGenerator<Parsed> {
  let chosen = files.length === 1 ? files : await exportsAmong(files);
  if (chosen.length === 0 && files.some(({ name }) => /(^|\/)(messages\d*|export_results)\.html$/.test(name)))
    throw new ExplainedError(IS_HTML);
  if (chosen.length === 0) chosen = files.filter(({ name }) => /\.(zip|gz)$/i.test(name));
  if (chosen.length === 0) throw new ExplainedError('there is no result.json in it');
  for (const file of chosen) {
    try {
      using unpacked = await unpack(file);
      for await (const parsed of unpacked ? read(unpacked.files) : readExport(file))
        yield { file: file.name, ...parsed };
    } catch (error) {
      throw files.length > 1 ? inFile(file.name, error) : error;
    }
  }
}

export const source: Source = {
  id: 'telegram',
  title: 'Telegram export',
  module: import.meta.url,
  yields: 'message',
  settings: ['originals'],
  read,
};
