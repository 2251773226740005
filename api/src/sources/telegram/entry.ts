import { posix } from 'node:path';
import { z } from 'zod';
import type { RawMessage } from '#core/ingest/collected-items.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { LATEST_TIME } from '#platform/time.ts';

/** Until 2021, exports kept the kind of a user or a chat in the upper half of its number. */
const KIND_STEP = 2 ** 32;
const LEFT_OUT = /^\(File /;

const words = optional(z.string());
const digits = z
  .union([
    z.number(),
    z
      .string()
      .trim()
      .regex(/^-?\d{1,16}(\.0)?$/)
      .transform(Number),
  ])
  .pipe(z.int());
const unixTime = optional(
  digits.transform((seconds) => new Date(seconds * 1000)).pipe(z.date().min(0).max(LATEST_TIME)),
);
const party = optional(
  z.union([
    z.int(),
    z
      .string()
      .trim()
      .regex(/^[a-z]*\d{1,16}$/),
  ]),
);
const plain = z.union([z.string(), z.number()]).transform((text) => ({ text: String(text), href: undefined }));
const span = z.union([plain, z.object({ text: z.string().default(''), href: words })]);
const spans = z.union([z.array(span), span.transform((one) => [one])]);
const choices = optional(
  z.object({
    question: optional(spans),
    title: optional(spans),
    answers: z.array(z.object({ text: spans })).catch([]),
  }),
);

export const entry = z.object({
  id: digits,
  type: words,
  date: optional(field.time),
  date_unixtime: unixTime,
  edited: optional(field.time),
  edited_unixtime: unixTime,
  from: words,
  from_id: party,
  actor: words,
  actor_id: party,
  text: spans.nullish(),
  text_entities: optional(spans),
  title: words,
  new_title: words,
  poll: choices,
  todo_list: choices,
  contact_information: optional(z.object({ first_name: words, last_name: words, phone_number: words })),
  place_name: words,
  address: words,
  inline_bot_buttons: optional(z.array(z.array(z.object({ type: words, data: words })))),
  photo: words,
  file: words,
  file_name: words,
});
type Entry = z.infer<typeof entry>;

const joined = (parts?: z.infer<typeof spans>): string => parts?.map(({ text }) => text).join('') ?? '';

function textIn(row: Entry): string {
  const { poll = row.todo_list, contact_information: contact = {} } = row;
  const lines = [
    joined(row.text ?? row.text_entities),
    ...(row.type === 'service' ? [row.title, row.new_title] : []),
    joined(poll?.question ?? poll?.title),
    ...(poll?.answers.map(({ text }) => joined(text)) ?? []),
    Object.values(contact).join(' ').trim(),
    row.place_name,
    row.address,
  ];
  return lines.filter(Boolean).join('\n');
}

function linksIn({ text, text_entities, inline_bot_buttons = [] }: Entry): string[] {
  const buttons = inline_bot_buttons.flat().filter(({ type }) => type === 'url');
  return [
    ...(text ?? text_entities ?? []).flatMap(({ href }) => href ?? []),
    ...buttons.flatMap(({ data }) => data ?? []),
  ];
}

async function attachmentsOf(row: Entry, json: InputFile): Promise<NonNullable<RawMessage['attachments']>> {
  const path = row.file ?? row.photo;
  if (!path) return [];
  if (LEFT_OUT.test(path)) return [{ name: row.file_name ?? (row.file ? 'file' : 'photo.jpg') }];
  return [{ name: row.file_name ?? posix.basename(path.replaceAll('\\', '/')), file: await json.beside(path) }];
}

function chatIdOf(chat: Map<string, string>, isOldExport: boolean): string | undefined {
  const id = digits.safeParse(chat.get('id')).data;
  const isOldGroup = /group|channel/.test(chat.get('type') ?? '') && Math.floor((id ?? 0) / KIND_STEP) === 2;
  return id === undefined ? undefined : String(isOldExport || isOldGroup ? id % KIND_STEP : id);
}

/** Nothing for a service entry that has no words, such as a call or a member joining. */
export async function toMessage(
  row: Entry,
  date: Date,
  chat: Map<string, string>,
  json: InputFile,
): Promise<RawMessage | undefined> {
  const text = textIn(row);
  if (row.type === 'service' && text === '') return undefined;
  const [senderId, senderName] = [row.from_id ?? row.actor_id, row.from ?? row.actor];
  const isOldExport = typeof senderId === 'number';
  const id = isOldExport ? String(senderId % KIND_STEP) : senderId?.replace(/^\D+/, '');
  const attachments = await attachmentsOf(row, json);
  // Old exports say 1970 for "never".
  const changedAt = Math.max(date.getTime(), (row.edited_unixtime ?? row.edited ?? date).getTime());
  return {
    messageId: row.id,
    channel: { id: chatIdOf(chat, isOldExport), title: chat.get('name') },
    sender: id || senderName ? { id, title: senderName } : undefined,
    isNumberedByAccount: !/supergroup|channel/.test(chat.get('type') ?? ''),
    date,
    // A moment later when the file is there, so that an export without files never replaces one with them.
    revisedAt: new Date(changedAt + Number(attachments.some(({ file }) => file))),
    text,
    links: linksIn(row),
    attachments,
  };
}
