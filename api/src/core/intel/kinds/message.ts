import { words } from '#shared/indicators/words.ts';
import { entryIf, type IndexEntry, type IndexType } from '../index-keys.ts';
import type { KindDefinition } from '../record-kinds.ts';
import { type Collected, indexCollected } from './collected.ts';

/** A channel, a group or a person. An export gives the id; a web preview gives the user name. */
export interface TelegramParty {
  /** Digits, without the `user` or `channel` that exports put before them. */
  id?: string;
  title?: string;
  /** In lower case, without the `@`. */
  userName?: string;
}

export interface Message extends Collected {
  messageId: number;
  channel: TelegramParty;
  sender?: TelegramParty;
}

const wordEntries = (type: IndexType, text = ''): IndexEntry[] => words(text).map((word) => [type, word]);

export const messageKind: KindDefinition<Message> = {
  index(message) {
    const { text, entries } = indexCollected(message);
    const { channel, sender = {} } = message;
    return {
      text,
      entries: [
        ...entries,
        ...entryIf('tg-channel', channel.id),
        ...entryIf('tg-name', channel.userName),
        ...wordEntries('tg-title', channel.title),
        ...entryIf('tg-user', sender.id),
        ...entryIf('tg-user', sender.userName),
        ...wordEntries('tg-user-name', `${sender.title ?? ''} ${sender.userName ?? ''}`),
      ],
    };
  },
};
