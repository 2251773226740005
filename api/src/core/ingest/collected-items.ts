import { digest } from '#platform/crypto/tokens.ts';
import { tidy } from '#platform/files/tidy.ts';
import { maskSensitiveText } from '#shared/indicators/mask.ts';
import type { TelegramParty } from '../intel/kinds/message.ts';
import type { IntelRecord } from '../intel/record-kinds.ts';
import { type Collection, collect, type RawContent } from './collect.ts';
import type { Parsed } from './source.ts';

export interface RawPage extends RawContent {
  url?: string;
  /** Tells pages apart when they have no URL. */
  fileName?: string;
  author?: string;
  /** When it was seen; now, if that is not known. */
  date?: Date;
  isUnderground?: boolean;
}

export interface RawMessage extends RawContent {
  messageId: number;
  channel: TelegramParty;
  sender?: TelegramParty;
  date: Date;
  revisedAt?: Date;
  /** Outside channels and supergroups, each account numbers the messages in its own way. */
  isNumberedByAccount?: boolean;
}

function maskedLine(raw: string | undefined, maxLength = 200): string | undefined {
  return raw ? tidy(maskSensitiveText(tidy(raw, raw.length)).replace(/\s+/g, ' '), maxLength) || undefined : undefined;
}

const maskedParty = ({ id, title, userName }: TelegramParty): TelegramParty => ({
  id,
  title: maskedLine(title),
  userName: maskedLine(userName)?.toLowerCase(),
});

async function* itemsOf(record: IntelRecord, collection: Collection, position: number): AsyncGenerator<Parsed> {
  const { originals, faults, credentials } = collection;
  yield { items: [{ ...record, originals }], rejections: faults.map((fault) => ({ position, ...fault })) };
  for await (const items of credentials) yield { items, rejections: [] };
}

/** A page, and then the credentials that were taken out of it. `position` is for its rejections. */
export async function* pageItems(raw: RawPage, position = 0): AsyncGenerator<Parsed> {
  const collection = await collect(raw);
  const { title, text, attachments } = collection.content;
  const address = URL.parse(raw.url ?? '');
  const [url, author] = [maskedLine(address?.href ?? raw.url, 2048), maskedLine(raw.author)];
  const isUnderground = Boolean(raw.isUnderground) && !/\.(onion|i2p)\.?$/.test(address?.hostname ?? '');
  const files = attachments.map((file) => [file.name, file.text, file.sha256, file.wasMasked || file.size]);
  const seenAt = raw.date ?? new Date();
  const record: IntelRecord<'page'> = {
    kind: 'page',
    identity: `${url ?? maskedLine(raw.fileName) ?? ''}\n${digest(title, text, author, files)}`,
    happenedAt: seenAt,
    revisedAt: seenAt,
    data: { ...collection.content, url, author, isUnderground },
  };
  yield* itemsOf(record, collection, position);
}

/** A message, and then the credentials that were taken out of it. `position` is for its rejections. */
export async function* messageItems(raw: RawMessage, position = 0): AsyncGenerator<Parsed> {
  const collection = await collect(raw);
  const { messageId, date, revisedAt = date } = raw;
  const [channel, sender] = [maskedParty(raw.channel), raw.sender && maskedParty(raw.sender)];
  const chat = channel.id ?? channel.userName ?? channel.title;
  const record: IntelRecord<'message'> = {
    kind: 'message',
    identity: [chat, messageId, raw.isNumberedByAccount ? sender?.id : ''].join('\n'),
    happenedAt: date,
    revisedAt,
    data: { ...collection.content, messageId, channel, sender },
  };
  yield* itemsOf(record, collection, position);
}
